import { t } from "../lib/i18n.js";

/**
 * A xiangqi point in a sentence, as `notation/points.py` names it on the server.
 * @param {string} point Such as "e2".
 * @param {string} notation
 */
export function pointName(point, notation) {
  if (notation === "iccs") return point;
  const [column, row] = ["abcdefghi".indexOf(point[0]), Number(point[1])];
  const redFile = notation === "wxf" ? 9 - column : "九八七六五四三二一"[column];
  const place =
    row < 5
      ? { side: t("Red"), file: redFile, rank: row + 1 }
      : { side: t("Black"), file: column + 1, rank: 10 - row };
  return t("{side}'s file {file}, rank {rank}", place);
}
