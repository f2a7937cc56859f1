// What each format of programs provides, and what its reader gives.

/** @import {FileSection, GraphEdge, GraphNode, Piece} from '../../portable/types.js' */

/** @typedef {FileSection & {address: bigint, offset: number}} PlacedSection */

/**
 * A range of the section of that name. `object` is an object file, as a linker's map writes it, and
 * `file` a source file.
 * @typedef {Omit<Piece, 'section' | 'source'> & {section: string, object?: string, file?: string}} Found
 */

/**
 * A file that has names.
 * @typedef {object} Named
 * @property {string} file
 * @property {PlacedSection[]} sections
 * @property {Found[]} pieces none if it has no names after all
 * @property {string[]} mentions
 */

/** @typedef {{nodes: GraphNode[], edges: GraphEdge[]}} Graph */

/**
 * @typedef {object} Format
 * @property {'wasm' | 'elf'} role
 * @property {string} magic its first bytes
 * @property {(file: string) => Promise<PlacedSection[]>} sectionsOf
 * @property {(file: string, sections: PlacedSection[], scratch: string) => Promise<Named>} readNames
 * @property {(one: PlacedSection[], other: PlacedSection[]) => boolean} haveSameCode
 * @property {(named: Named, inputs: import('./link-map.js').Input[]) => void} addLinkMap
 * @property {(piece: Found, section: PlacedSection) => bigint} debugAddress an address in that function, as DWARF has it
 * @property {(named: Named) => Promise<Graph>} readGraph
 * @property {string[]} stripping arguments for llvm-objcopy
 */

export {};
