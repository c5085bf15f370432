// The packages' main files look for a native add-on by `__dirname`, which a bundle lacks. These are their plain routines.

declare module '@stdlib/blas-base-ddot/lib/ndarray.js' {
  import type ddot from '@stdlib/blas-base-ddot';

  const routine: typeof ddot.ndarray;
  export default routine;
}

declare module '@stdlib/blas-base-dtrsv/lib/ndarray.js' {
  import type dtrsv from '@stdlib/blas-base-dtrsv';

  const routine: typeof dtrsv.ndarray;
  export default routine;
}
