// Counts what a list of strikes and rescues leaves of each army. Every rule is looked up in `rules`.

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export const isUnknownLoss = (event, rules) =>
  event.defender === null && rules.falls[event.result].defender;

function lossesOf(side, events, rules) {
  const lost = Object.fromEntries(rules.ranks.map((rank) => [rank, 0]));
  for (const event of events) {
    const isOwn = event.side === side;
    if (event.rescued) {
      if (isOwn) lost[event.rescued] -= 1;
      continue;
    }
    const role = isOwn ? "attacker" : "defender";
    const rank = event[role];
    if (rank && rules.falls[event.result][role]) lost[rank] += 1;
  }
  return lost;
}

/** Whether each of these strikes can have taken a piece of its own from those that are left. */
function canAllHaveFallen(strikes, left, rules) {
  const takenBy = Object.fromEntries(rules.ranks.map((rank) => [rank, []]));
  // Gives the strike a rank, moving earlier strikes on to other ranks where that makes room.
  const assign = (strike, tried) =>
    fitting(strike, rules).some((rank) => {
      if (tried.has(rank)) return false;
      tried.add(rank);
      const taken = takenBy[rank];
      const free =
        taken.length < left(rank) ? taken.length : taken.findIndex((other) => assign(other, tried));
      if (free >= 0) taken[free] = strike;
      return free >= 0;
    });
  return strikes.every((strike) => assign(strike, new Set()));
}

/** The ranks that a hidden defender can have had, given the strike's result. */
const fitting = ({ attacker, result }, rules) =>
  rules.canFallUnseen.filter((rank) => rules.resolve(attacker, rank) === result);

function stateOf(lost, movable, rules) {
  if (lost[rules.prize] > 0) return "captured";
  return movable.length > 0 ? "mobile" : "immobile";
}

function armyOf(side, events, rules) {
  const lost = lossesOf(side, events, rules);
  const full = rules.armies[side];
  const left = (rank) => (full ? (full[rank] ?? 0) - lost[rank] : Infinity);
  const unknown = events.filter((event) => event.side !== side && isUnknownLoss(event, rules));
  // Whether a piece of this rank can be left over once these strikes have each taken one.
  const isSpare = (rank, strikes) => {
    const leftWithoutIt = (other) => (other === rank ? left(other) - 1 : left(other));
    return left(rank) > 0 && canAllHaveFallen(strikes, leftWithoutIt, rules);
  };
  const couldBe = (strike) => {
    const others = unknown.filter((other) => other !== strike);
    return fitting(strike, rules).filter((rank) => isSpare(rank, others));
  };
  // A rank counts as standing unless the hidden losses must have taken its last piece.
  const standing = rules.ranks.filter((rank) => isSpare(rank, unknown));
  const movable = standing.filter(rules.canStrike);
  const rescues = events.filter((event) => event.rescued && event.side === side).length;
  const hasFallen = (rank) =>
    lost[rank] > 0 || unknown.some((strike) => couldBe(strike).includes(rank));
  const rescuable = rescues < rules.rescue?.limit ? rules.rescue.ranks.filter(hasFallen) : [];
  return {
    lost,
    left,
    unknown,
    couldBe,
    standing,
    movable,
    rescuable,
    state: stateOf(lost, movable, rules),
  };
}

export const position = (events, rules) => [0, 1].map((side) => armyOf(side, events, rules));

export const inTheField = (army, rules) => sum(rules.ranks.map(army.left)) - army.unknown.length;

export const highest = (army, rules) =>
  rules.byStrength.find((rank) => army.standing.includes(rank));

/** The movable ranks that lose to no movable piece of the other side, whoever strikes. */
export function unbeatable(army, other, rules) {
  const isThreatened = (rank) =>
    rules.beatenBy[rank].some((rival) => other.movable.includes(rival));
  return army.movable.filter((rank) => !isThreatened(rank));
}

/** The ending and the winning side, if the strikes have decided the game. */
export const outcome = ([first, second], rules) => rules.outcomes[first.state][second.state];
