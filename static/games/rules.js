// Look-ups in the tables that the server's rules module generated. No rule is decided here.

export function rulesFor(description, rulesetKey, houseRules) {
  const { army, always } = description.rulesets[rulesetKey];
  const all = description.boardRules
    .filter((rule) => [...always, ...houseRules].includes(rule))
    .sort();
  const variant = description.tableFor[all.join(" ")];
  const table = description.tables[variant];
  const ranks = description.ranks.filter((rank) => !army || rank in army);
  return {
    army,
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

export function rulesOfForm(description, form) {
  const data = new FormData(form);
  return rulesFor(description, data.get("ruleset"), data.getAll("house_rules"));
}
