/** What the extractor and the link policy agree on: scope keys, and the meaning of the bits that core leaves free. */
import { Trait } from 'spangraph/language';
import { ALL_TARGETS } from './targets.js';

/** C and C++ share the global scope. A namespace's key is its parent's, `::` and its name. */
export const GLOBAL_SCOPE = 'c';
export const STD_SCOPE = `${GLOBAL_SCOPE}::std`;
/** Holds one entry per file, named by its path, whose tag lists what the file includes. */
export const INCLUDES_SCOPE = 'c#includes';
/** Stands in that list for `#include SOME_MACRO`. */
export const COMPUTED_INCLUDE = '?';
export const POINTER = '*';
/** The member name that all of a class's conversion operators are declared under. */
export const CONVERSION = '<convert>';

/** Holds definitions that are written `Owner::name`, since one file cannot tell which `Owner` is meant. */
export function definitionsScope(ownerName: string): string {
  return `c#defines ${ownerName}`;
}

/** The name that a template's specializations are declared under. */
export function specializationsName(template: string): string {
  return `${template}<>`;
}

export function isSourceFile(path: string): boolean {
  return /\.(?:c|cc|cpp|cxx|c\+\+)$/i.test(path);
}

export const CTrait = {
  /** Declares what is defined elsewhere. It has no symbol. */
  Prototype: Trait.Custom,
  /** Out of the linker's reach: `static`, or in an unnamed namespace. */
  Internal: Trait.Custom << 1,
  Macro: Trait.Custom << 2,
  Const: Trait.Custom << 3,
  Virtual: Trait.Custom << 4,
  Explicit: Trait.Custom << 5,
  Enum: Trait.Custom << 6,
  /** Compiled only when some option is set, or a default that another definition replaces. */
  Secondary: Trait.Custom << 7,
} as const;

const TRAIT_TARGETS_SHIFT = 16;
const SPACE_TARGETS_SHIFT = 3;

/** Both encodings store the targets that are ruled out, so that unconditional code stores nothing. */
export const targetBits = {
  toTraits: (targets: number): number => (ALL_TARGETS & ~targets) << TRAIT_TARGETS_SHIFT,
  fromTraits: (traits: number): number => ALL_TARGETS & ~(traits >> TRAIT_TARGETS_SHIFT),
  /** A name carries the targets of the `#if` around it, above its `Space` bits. */
  toSpace: (targets: number): number => (ALL_TARGETS & ~targets) << SPACE_TARGETS_SHIFT,
  fromSpace: (space: number): number => ALL_TARGETS & ~(space >> SPACE_TARGETS_SHIFT),
};

/** A name's `flags` have this bit where an option guards it. The option may imply a platform. */
export const UNDER_OPTION = 256;

/** How a parameter binds, above core's `ParameterFlag` bits. */
export const Binding = { Rvalue: 32, MutableLvalue: 64, ConstLvalue: 128 } as const;

/** The `flags` of a call: what overloading needs to know beyond types. */
export const CallFlag = {
  ConstReceiver: 1,
  /** The source spells no call, as in `T x;` or `a + b`, so only a function of the repository makes it one. */
  Implicit: 2,
} as const;

const MAX_FLAGGED_ARGUMENTS = 12;

export function rvalueFlag(position: number): number {
  return position < MAX_FLAGGED_ARGUMENTS ? 4 << (2 * position) : 0;
}

export function constFlag(position: number): number {
  return rvalueFlag(position) << 1;
}
