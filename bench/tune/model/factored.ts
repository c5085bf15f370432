/// <reference path="./blas.d.ts" />
import ddot from '@stdlib/blas-base-ddot/lib/ndarray.js';
import dtrsv from '@stdlib/blas-base-dtrsv/lib/ndarray.js';
import { CholeskyDecomposition, type Matrix } from 'ml-matrix';

/** The dot product of two vectors, from the index `from` on. */
export function dot(one: Float64Array, other: Float64Array, from = 0): number {
  return ddot(one.length - from, one, 1, from, other, 1, from);
}

/** A covariance matrix C, as its Cholesky factor L with C = L Lᵀ. */
export class Factored {
  private readonly size: number;
  private readonly lower: Float64Array;

  constructor(covariance: Matrix) {
    const { lowerTriangularMatrix } = new CholeskyDecomposition(covariance);
    this.size = covariance.rows;
    this.lower = new Float64Array(this.size ** 2);
    for (let row = 0; row < this.size; row++) {
      for (let column = 0; column <= row; column++) {
        this.lower[row * this.size + column] = lowerTriangularMatrix.get(row, column);
      }
    }
  }

  /** Turns v into L⁻¹v, in place. Its entries before `from` must be 0. */
  whiten(vector: Float64Array, from = 0): Float64Array {
    const { size, lower } = this;
    dtrsv('lower', 'no-transpose', 'non-unit', size - from, lower, size, 1, from * (size + 1), vector, 1, from);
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
