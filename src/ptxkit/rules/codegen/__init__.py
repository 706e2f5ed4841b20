"""What ptxas refuses after its front end, when it generates code, and the PTX alone decides.

An error here holds however ptxas is run; with `-c`, the refusal may be left to the linker. What
holds only under some options is the warning `depends-on-options`.

These rules run on every module, and seldom find anything. So each starts with a cheap test, and
asks for the call graph only when that fails.
"""
