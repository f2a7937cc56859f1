// What is used of a package that brings no types.

declare module 'd3-hierarchy' {
  interface Tree<T> {
    sum(valueOf: (item: T) => number): Tree<T>;
    leaves(): { data: T; x0: number; y0: number; x1: number; y1: number }[];
  }
  export function hierarchy<T>(root: T, childrenOf: (item: T) => T[] | undefined): Tree<T>;
  export function treemap(): { size(extent: [number, number]): <T>(tree: Tree<T>) => Tree<T> };
}
