// The records that Python packs into the page. `report/` has a file for each.

/**
 * @typedef {object} Index What the overview needs. All else is unpacked when it is opened.
 * @property {string} title
 * @property {string} version
 * @property {Module[]} modules
 * @property {Comparison | null} comparison
 * @property {Record<string, string>} codes The explanation of each finding's code.
 * @property {string[]} notices What was not examined.
 * @property {Sources} sources
 * @property {[string, string][]} tokens A class of token, and its pattern.
 */

/**
 * @typedef {object} Sources
 * @property {boolean} is_wanted
 * @property {number} context
 * @property {{path: string, lines: number}[]} embedded
 * @property {{path: string, reason: string}[]} withheld
 */

/**
 * @typedef {object} Module
 * @property {string} name
 * @property {string} short_name Without the folders that all modules of its build share.
 * @property {string | null} version
 * @property {string | null} target
 * @property {string | null} producer
 * @property {Unit[]} units Its functions, and last its header and declarations.
 * @property {Finding[]} findings
 * @property {boolean} has_calls
 * @property {boolean} is_old
 * @property {Unit} rest The last unit. Added on loading.
 */

/**
 * @typedef {object} Unit
 * @property {string} key What the address calls it.
 * @property {string} name
 * @property {"kernel" | "function" | "module"} kind
 * @property {string} title
 * @property {string} [arguments] Those of its template, and its parameters.
 * @property {string} demangled
 * @property {string[]} callees
 * @property {string | null} [variant]
 * @property {number | null} [dynamic_shared]
 * @property {{shape: number[], is_assumed: boolean} | null} [block]
 * @property {Figures} [figures]
 * @property {Resources | null} [resources]
 * @property {Module} module This and the rest are added on loading.
 * @property {string} part
 * @property {Finding[]} findings
 * @property {Pair} [pair]
 */

/**
 * @typedef {object} Figures
 * @property {number} instructions
 * @property {number} in_loops
 * @property {number} peak_live_registers
 * @property {number} shared
 * @property {boolean} has_dynamic_shared
 * @property {number} local
 * @property {string[]} tensor_shapes
 */

/**
 * @typedef {object} Resources
 * @property {string} gpu
 * @property {number | null} registers
 * @property {number} spill_stores
 * @property {number} spill_loads
 * @property {number | null} occupancy
 * @property {number | null} blocks_per_sm
 * @property {number | null} threads
 * @property {string[]} limited_by
 */

/**
 * @typedef {object} Finding
 * @property {string} code
 * @property {"error" | "warning"} severity
 * @property {string} message
 * @property {string[]} notes
 * @property {number} owner The unit that it is about. Its place may be in a callee.
 * @property {Place | null} place
 * @property {Place[]} related
 * @property {{place: string, threads: Racer[]} | null} race The earlier thread is first.
 * @property {Module} module Added on loading.
 */

/**
 * @typedef {object} Place
 * @property {number} unit
 * @property {number} line
 * @property {string} text
 * @property {{path: string, line: number, text: string | null} | null} source
 * @property {string | null} label
 */

/** @typedef {{name: string, warp: number, lane: number, action: string}} Racer */

/**
 * @typedef {object} Part A unit's code.
 * @property {Line[]} lines
 * @property {string[]} registers
 * @property {(string | null)[]} forms The keys of its instructions' explanations.
 * @property {Access[]} accesses
 * @property {Loop[]} loops
 * @property {Origin[]} origins
 * @property {SourceRow[]} source
 * @property {Picture | string} [flow] A string says why there is none.
 * @property {Picture | string} [calls]
 */

/**
 * @typedef {object} Line
 * @property {number} number
 * @property {string} text
 * @property {boolean} [quiet]
 * @property {boolean} [in_comment]
 * @property {Step[]} [steps] The instructions that start here.
 * @property {number} [continues] The line on which its instruction starts.
 * @property {number} [live]
 * @property {number} [depth]
 * @property {boolean} [heads_loop]
 * @property {number} [origin]
 */

/**
 * @typedef {object} Step
 * @property {number} column
 * @property {number} form
 * @property {number[]} reads
 * @property {number[]} writes
 * @property {{register: number, lines: number[]}[]} [reaching]
 * @property {{name: string, kind: string, unit: number, line: number}[]} [links]
 * @property {number[]} [accesses]
 */

/**
 * @typedef {object} Loop
 * @property {number} line
 * @property {number} depth
 * @property {number} instructions
 * @property {{path: string, line: number} | null} source
 */

/**
 * @typedef {object} Origin
 * @property {string} path
 * @property {number} line
 * @property {number} place The same for all origins on one source line.
 * @property {number | null} row In the excerpt.
 * @property {{path: string, line: number, function: string | null}[]} inlined Innermost first.
 */

/**
 * @typedef {object} SourceRow
 * @property {"file" | "gap" | "line"} kind
 * @property {string} text
 * @property {boolean} [has_changed] The file is newer than the PTX, or too short for it.
 * @property {number} [number]
 * @property {[number, number, string][]} [tokens]
 * @property {number} [instructions]
 */

/**
 * @typedef {object} Access
 * @property {string} space
 * @property {string} [reason] Why it could not be examined. It then has none of the rest.
 * @property {boolean} [is_slow]
 * @property {string} [badge]
 * @property {{title: string, caption: string, grid: Grid}[]} [pictures] As it is, then mended.
 */

/**
 * @typedef {object} Grid
 * @property {"banks" | "sectors"} kind
 * @property {number} columns
 * @property {number} rows
 * @property {number[]} breaks The columns that follow a gap.
 * @property {{lane: number, column: number, row: number, width: number, height: number}[]} cells
 */

/** @typedef {{x: number, y: number, width: number, height: number}} Rectangle */

/** @typedef {[number, number][] | string | null} Link Ranges of PTX lines, or a function's name. */

/** @typedef {Rectangle & {lines: string[], style: string, link: Link}} Box */

/**
 * @typedef {object} Picture
 * @property {number} width
 * @property {number} height
 * @property {Box[]} boxes
 * @property {Arrow[]} arrows
 * @property {(Rectangle & {title: string})[]} frames
 * @property {string} note
 */

/**
 * @typedef {object} Arrow
 * @property {number[]} points
 * @property {number[]} tip
 * @property {string} label
 * @property {number[] | null} label_at
 * @property {string} style
 */

/**
 * @typedef {object} Explanation
 * @property {string} name
 * @property {string} summary
 * @property {string} text
 * @property {string[]} syntax
 * @property {{name: string, text: string, detail: string}[]} items
 * @property {string | null} support
 * @property {string | null} manual The address of its section in NVIDIA's manual.
 * @property {string[]} notes
 */

/** @typedef {{old_title: string, pairs: Pair[]}} Comparison */

/**
 * @typedef {object} Pair
 * @property {[number, number] | null} old A module, and a unit in it.
 * @property {[number, number] | null} new
 * @property {"same" | "changed" | "added" | "removed"} status
 * @property {number} added Lines.
 * @property {number} removed
 * @property {number[]} new_findings Among the findings of the new module.
 * @property {number[]} gone_findings Among those of the old.
 * @property {string} part Its `DiffRow`s.
 */

/** @typedef {[number | null, number | null, "same" | "changed" | "added" | "removed"]} DiffRow */

/**
 * @typedef {object} Route What the address holds.
 * @property {string} [view]
 * @property {string} [kernel]
 * @property {string} [line]
 * @property {string} [name] The register that was clicked.
 * @property {string} [column] Which instruction, where a line has several.
 * @property {string} [filter]
 * @property {string} [sort]
 */

/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {string} title
 * @property {(route: Route) => void} [update] Called once it is in the page, and for each new route.
 * @property {(key: string) => boolean} [press] Whether it had a use for a key.
 */

export {};
