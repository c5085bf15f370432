/** The settings of a problem whose case is its seed, and whose answer is its score. */
export const NUMBER_PROBLEM = `better: 'higher', generator: 'echo {seed}', judge: 'sed "s/^/Score = /" {answer}'`;

/** Shell text that computes until its process has had this much CPU time. It needs Linux. */
export function burn(ms) {
  return `while read ns rest </proc/self/schedstat && [ $ns -lt ${ms * 1e6} ]; do :; done`;
}
