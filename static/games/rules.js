// Look-ups in the tables that the server's rules module generated. No rule is decided here.

/** `army` is the ruleset's, and `armies` has what each side begins with. */
export function rulesFor(description, rulesetKey, houseRules, ownArmies = [null, null]) {
  const { army, always, hasPieces, hasColours } = description.rulesets[rulesetKey];
  const armies = ownArmies.map((own) => army && (own ?? army));
  const all = description.boardRules
    .filter((rule) => [...always, ...houseRules].includes(rule))
    .sort();
  const variant = description.tableFor[all.join(" ")];
  const table = description.tables[variant];
  const ranks = description.ranks.filter((rank) => !army || armies.some((its) => its[rank]));
  return {
    army,
    armies,
    houseRules: all,
    hasPieces,
    hasColours,
    ranks,
    byStrength: description.byStrength,
    rescue: all.includes("rescue") ? description.rescue : null,
    isSilent: all.includes("silent_defense"),
    canStrike: (rank) => rank in table,
    resolve: (attacker, defender) => table[attacker][defender],
    falls: description.falls,
    beatenBy: description.beatenBy[variant],
    canFallUnseen: ranks.filter((rank) => description.canFallUnseen.includes(rank)),
    prize: description.prize,
    outcomes: description.outcomes,
  };
}

/** From a field's "general:1 scout:3 flag:1". An empty one is the ruleset's. */
export function armyIn(text) {
  const counts = [...text.matchAll(/(\w+):(\d+)/g)].map(([, rank, count]) => [rank, Number(count)]);
  return counts.length ? Object.fromEntries(counts) : null;
}

export function rulesOfForm(description, form) {
  const data = new FormData(form);
  const ownArmies = [armyIn(data.get("army")), armyIn(data.get("opponent_army"))];
  return rulesFor(description, data.get("ruleset"), data.getAll("house_rules"), ownArmies);
}
