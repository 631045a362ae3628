/**
 * The pieces that have left the board, by letter, with how many of each.
 * @param {Iterable<string>} atStart
 * @param {Iterable<string>} onBoard
 * @returns {Map<string, number>}
 */
export function capturedPieces(atStart, onBoard) {
  const counts = new Map();
  for (const letter of atStart) counts.set(letter, (counts.get(letter) ?? 0) + 1);
  for (const letter of onBoard) counts.set(letter, (counts.get(letter) ?? 0) - 1);
  return new Map([...counts].filter(([, count]) => count > 0));
}
