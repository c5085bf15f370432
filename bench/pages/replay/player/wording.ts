const NUMBERS = new Intl.NumberFormat('en');

export function formatValue(value: number | string): string {
  return typeof value === 'number' ? NUMBERS.format(value) : value;
}

export function capitalize(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
