import { lengthOf, numbersIn, readDistances } from './towns.mjs';

const distances = readDistances(process.argv[2]);
const tour = numbersIn(process.argv[3]);
const isWhole = tour.length === distances.length && distances.every((_, town) => tour.includes(town));
if (!isWhole) console.log('a tour must name each town once');
console.log(`Score = ${isWhole ? lengthOf(tour, distances) : -1}`);
