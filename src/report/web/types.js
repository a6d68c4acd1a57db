/* The data that report/json.c and report/exhibit.c write. Pictures are PNG files in base 64. */

/**
 * @typedef {"pass" | "fail" | "error"} Status
 *
 * @typedef {object} Results
 * @property {"test" | "accept"} command
 * @property {Status} status
 * @property {Record<Status, number>} counts
 * @property {{number: number, count: number}} [shard]
 * @property {string[]} [errors]
 * @property {string[]} [unused]
 * @property {Scenario[]} scenarios
 */

/**
 * @typedef {object} Scenario
 * @property {string} name
 * @property {string} path
 * @property {string} [description]
 * @property {string} [accept]
 * @property {string[]} [unused]
 * @property {Run[]} runs
 */

/**
 * @typedef {object} Run A scenario on one machine.
 * @property {string} [machine]
 * @property {Status} status
 * @property {string} [error]
 * @property {string} [blame]
 * @property {Finding[]} findings
 * @property {string} [explanation]
 * @property {string[]} [notes]
 * @property {string[]} [changes]
 * @property {string[]} [files]
 * @property {string} [replay]
 * @property {{screens: Shot[], rows: TraceRow[], film?: Film}} [exhibit]
 */

/**
 * @typedef {{kind: string, message: string, file: string, line?: number, step?: number}} Finding
 * @typedef {{name: string, frame: number, actual: string, expected?: string, diff?: string}} Shot
 * @typedef {{was: string, now: string, differs: boolean}} TraceRow
 */

/**
 * @typedef {object} Film
 * @property {number[]} frames Rising, perhaps with a gap. The builds' lists go with this one.
 * @property {number} cause
 * @property {number} failure
 * @property {Build} now
 * @property {Build} [was]
 */

/**
 * @typedef {object} Build
 * @property {(string | true)[]} pictures `true` repeats the one before. The list may stop short.
 * @property {string[][]} keys
 * @property {{name: string, values: (number | null)[]}[]} watches
 */
