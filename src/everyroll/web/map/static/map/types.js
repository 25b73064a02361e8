// The shapes of what the map's API sends, and of what the map's own modules hand each other.

/**
 * A place in squares, where [0, 0] is the top left corner of A1. A square is its own top left corner.
 * @typedef {[number, number]} Point
 * @typedef {[number, number, number, number]} Ends
 * @typedef {{ left: number, top: number, right: number, bottom: number }} Box
 * @typedef {{ hash: string, width: number, height: number, square: number, left: number, top: number }} Picture
 * @typedef {{ terrain: string[], fog: string[], walls: Ends[] }} Floor
 * @typedef {{ ends: Ends, open: boolean }} Door
 * @typedef {{ name: string, owner: string, power: number, squares: Point[], look: string }} Zone
 */

/**
 * @typedef {object} Token
 * @property {string} name
 * @property {string} initials
 * @property {number | null} number
 * @property {string | null} portrait The hash of its picture.
 * @property {number} hue
 * @property {string} at
 * @property {number} x
 * @property {number} y
 * @property {number} size
 * @property {number} height
 * @property {string} side
 * @property {string} role
 * @property {boolean} acting
 * @property {boolean} hidden
 * @property {boolean} down
 * @property {string} out
 * @property {string} condition
 * @property {string[]} effects
 * @property {number | null} left
 * @property {number | null} full
 * @property {boolean} enforced
 */

/**
 * @typedef {object} BattleMap
 * @property {string} id
 * @property {string} name
 * @property {number} width
 * @property {number} height
 * @property {string} diagonals
 * @property {Picture | null} picture
 * @property {string} floor_version
 * @property {Floor} floor
 * @property {Door[]} doors
 * @property {{ at: string, x: number, y: number, text: string }[]} labels
 * @property {Zone[]} zones
 * @property {Token[]} tokens
 * @property {string[]} unplaced
 */

/**
 * What a tool lays over the map.
 * @typedef {object} Marks
 * @property {Point[]} [squares] Filled, with a line round them.
 * @property {Box} [box]
 * @property {Point[]} [line]
 * @property {Point[]} [dots]
 * @property {string} [text] Shown at the end of the line.
 * @property {number} [size] The squares a side of what stands there, which the text keeps clear of.
 * @property {string} [tint] The name of one of the map's colours.
 */

/**
 * A way to use the map. Every drag can also be made as two taps, which is how a keyboard makes it.
 * @typedef {object} Tool
 * @property {() => void} refresh It has been picked, or the table has changed.
 * @property {() => void} cancel
 * @property {(point: Point, byKey: boolean) => void} tap
 * @property {(point: Point) => boolean} grab Whether a drag from there is its own, and not a pan.
 * @property {(point: Point) => void} drag
 * @property {(point: Point) => void} drop
 * @property {(point: Point) => void} [hover]
 * @property {(square: Point) => string} [describe] What it would add about a square, for a screen reader.
 */

export {};
