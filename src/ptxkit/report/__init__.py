"""`ptxkit report`: one page that explores and compares kernels, with no server and no network.

Python works everything out, as records whose shapes `assets/types.js` lists. The script in
`assets/` only shows them. Nothing here is public.
"""
