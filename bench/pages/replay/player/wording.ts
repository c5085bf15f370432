const NUMBERS = new Intl.NumberFormat('en');

export function formatValue(value: number | string): string {
  return typeof value === 'number' ? NUMBERS.format(value) : value;
}
