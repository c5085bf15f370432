// A page's script imports its styles; the build puts them in a file beside the bundle.
declare module '*.css';
