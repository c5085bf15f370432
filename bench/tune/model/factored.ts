/// <reference path="./blas.d.ts" />
import ddot from '@stdlib/blas-base-ddot/lib/ndarray.js';
import dtrsv from '@stdlib/blas-base-dtrsv/lib/ndarray.js';

/** The dot product of two vectors, from the index `from` on. */
export function dot(one: Float64Array, other: Float64Array, from = 0): number {
  return ddot(one.length - from, one, 1, from, other, 1, from);
}

/** Rounding may take a pivot below 0 where scores have no noise. */
const MIN_PIVOT = 1e-12;

/** Forward substitution, by the leading rows of a lower triangle. Nearly all of a fit's time is spent here. */
function substitute(lower: Float64Array, size: number, vector: Float64Array, from: number): void {
  for (let row = from; row < vector.length; row++) {
    const start = row * size;
    vector[row] = (vector[row] - ddot(row - from, lower, 1, start + from, vector, 1, from)) / lower[start + row];
  }
}

/** A covariance matrix C, as its Cholesky factor L with C = L Lᵀ. */
export class Factored {
  private readonly size: number;
  private readonly lower: Float64Array;

  /** Takes C row after row, of which only the lower triangle is read, and overwrites it with L. */
  constructor(size: number, covariance: Float64Array) {
    this.size = size;
    this.lower = covariance;
    for (let row = 0; row < size; row++) {
      const start = row * size;
      substitute(covariance, size, covariance.subarray(start, start + row), 0);
      const rest = covariance[start + row] - ddot(row, covariance, 1, start, covariance, 1, start);
      covariance[start + row] = Math.sqrt(Math.max(MIN_PIVOT, rest));
    }
  }

  /** Turns v into L⁻¹v, in place. Its entries before `from` must be 0. */
  whiten(vector: Float64Array, from = 0): Float64Array {
    substitute(this.lower, this.size, vector, from);
    return vector;
  }

  /** C⁻¹v. */
  solve(vector: ArrayLike<number>): Float64Array {
    const { size, lower } = this;
    const result = this.whiten(Float64Array.from(vector));
    dtrsv('lower', 'transpose', 'non-unit', size, lower, size, 1, 0, result, 1, 0);
    return result;
  }

  /** The entries of C⁻¹ on and below the diagonal. */
  inverse(): (row: number, column: number) => number {
    const columns = Array.from({ length: this.size }, (_, at) =>
      this.whiten(new Float64Array(this.size).fill(1, at, at + 1), at),
    );
    return (row, column) => dot(columns[row], columns[column], row);
  }
}
