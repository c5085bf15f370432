export const FORMATS = ['table', 'csv', 'json', 'markdown', 'latex'] as const;
export type Format = (typeof FORMATS)[number];
