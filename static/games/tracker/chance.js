// The chance of winning, as games/rules/chance.py and advantages.py work it out, from their weights.
// It is here so that it works without a signal. A test holds it to Python's figures.

import { outcome, sum } from "./position.js";

const sizeOf = (army) => sum(Object.values(army));

/** Of the rulesets whose army has all these ranks, the nearest in size. */
function nearestRuleset(armies, description) {
  const usual = (key) => description.rulesets[key].army;
  const gap = (key) => Math.abs(sizeOf(usual(key)) - sum(armies.map(sizeOf)) / 2);
  const ranks = description.ranks.filter((rank) => armies.some((army) => army[rank]));
  return Object.keys(description.chance.weights)
    .filter((key) => ranks.every((rank) => usual(key)[rank]))
    .sort((one, other) => gap(one) - gap(other))[0];
}

/** In the order of their weights. `own` and `other` give the pieces left of a rank. */
function advantages(own, other, { ranks, byStrength, prize, chance }) {
  const theirsAmongTop = (count) => sum(byStrength.slice(0, count).map(other));
  const lineUp = byStrength.flatMap((rank, index) => Array(own(rank)).fill(index));
  const isHigher = (place) => place < lineUp.length && theirsAmongTop(lineUp[place] + 1) <= place;
  return [
    ...ranks.filter((rank) => rank !== prize).map(own),
    ...Array.from({ length: chance.piecesCompared }, (_, place) => isHigher(place)),
    sum(byStrength.map((rank, index) => own(rank) / (1 + theirsAmongTop(index)))),
    Math.log(lineUp.length),
    own("spy") > 0 && other("marshal") > 0,
    own("bomb") / (1 + other("miner")),
    own("scout") > 0,
  ].map(Number);
}

/** Null for a game without armies, or under a house rule that voids the chance. */
export function chanceModel(description, rules) {
  const isVoid = rules.houseRules.some((rule) => description.chance.voidedBy.includes(rule));
  if (!rules.army || isVoid) return null;
  const learntFrom = nearestRuleset(rules.armies, description);
  const usual = description.rulesets[learntFrom].army;
  const isUsual = (army) => description.ranks.every((r) => (army[r] ?? 0) === (usual[r] ?? 0));
  const weights = description.chance.weights[learntFrom];
  const strength = (own, other) =>
    sum(advantages(own, other, description).map((value, index) => value * weights[index]));

  /** The first side's, in a `position`. Null while a fallen piece is hidden. */
  function chance(armies) {
    const end = outcome(armies, rules);
    if (end) return [1, 0][end.winner] ?? 0.5;
    if (armies.some((army) => army.unknown.length)) return null;
    const [own, other] = armies.map(
      (army) => (rank) => (rules.ranks.includes(rank) ? army.left(rank) : 0),
    );
    return 1 / (1 + Math.exp(strength(other, own) - strength(own, other)));
  }

  return { chance, isEstimate: rules.houseRules.length > 0 || !rules.armies.every(isUsual) };
}
