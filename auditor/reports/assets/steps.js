// Explains one bet or one round. Each explanation is an `answer` and its `steps`, as elements.

function explainBet(scheme, { seeds, cards, commitment }) {
  const [outcome, ...variants] = play(scheme, seeds, cards);
  const others = new Set(variants.map((each) => each.result).filter((result) => result !== outcome.result));
  const computed = scheme.commitment && commit(scheme.commitment, seeds.server);
  const shown = (result) => (scheme.deck ? result : decimal(result) + (scheme.outcomes ? "" : "x"));
  return {
    answer: [
      ...resultOf(outcome.result, scheme.deck ? spaced(outcome.result) : shown(outcome.result)),
      computed && commitment && commitmentMark(scheme, seeds.server, computed, commitment),
      !scheme.confirmed && marked("warn", "unconfirmed"),
      ...[...others].map((result) => remark("alternative", { result: shown(result) })),
      scheme.deck && remark(scheme.start_may_be_chosen ? "start_card" : "order"),
      scheme.beacon && remark("beacon"),
      BigInt(seeds.nonce) < (scheme.first_nonce ?? 0) && remark("first_nonce", { nonce: scheme.first_nonce }),
      [seeds.server, scheme.beacon ? "" : seeds.client].some((seed) => seed !== seed.trim()) && remark("spaces"),
    ],
    steps: [
      commitmentStep(scheme, computed, commitment),
      step(
        "digests",
        paragraph(say(`key.${scheme.key}`, { hash: hashName(scheme.hash) })),
        pairs(...outcome.draws.digests.map(({ message, digest }) => [message, toHex(digest)])),
      ),
      scheme.formula ? crashStep(scheme.formula, outcome) : scheme.limbo ? limboStep(scheme, outcome) : drawsStep(scheme, outcome),
    ],
  };
}

function explainRound(era, { hash, previous, anchor }) {
  const digest = era.formula && mixed(era, hash), outcome = digest && crashPoint(era.formula, digest);
  const before = previousHash(era.link, hash), [name, form] = era.link.split("-");
  return {
    answer: [
      ...(outcome ? resultOf(outcome.result, `${decimal(outcome.result)}x`) : [paragraph(say("no_formula"))]),
      previous && (previous === before ? marked("pass", "link.match") : marked("fail", "link.mismatch")),
      !era.confirmed && marked("warn", "unconfirmed"),
      era.cent_low && remark("cent_low"),
    ],
    steps: [
      outcome &&
        step("mix", paragraph(say(`mix.${era.mix}`)), pairs(era.mix !== "none" && [say("salt"), era.salt], [say("digest"), toHex(digest)])),
      outcome && crashStep(era.formula, outcome),
      step("link", pairs([say(`link.${form}`, { hash: hashName(name) }), before]), !previous && remark("link.absent")),
      anchor && anchorStep(era, hash, anchor),
    ],
  };
}

function resultOf(value, shown) {
  const result = element(Array.isArray(shown) ? "p.result.cards" : "p.result", shown);
  result.dataset.value = value;
  return [element("h2", say("result")), result];
}

function commitmentMark(scheme, seed, computed, given) {
  if (computed === given) return marked("pass", "commitment.match");
  if (seed.trim().toLowerCase() === given) return marked("warn", "commitment.same");
  return marked(scheme.confirmed && scheme.commitment_confirmed ? "fail" : "warn", "commitment.mismatch");
}

function commitmentStep(scheme, computed, given) {
  if (!computed) return step("commitment", paragraph(say("commitment.unknown")));
  const [name, form] = scheme.commitment.split("-");
  return step(
    "commitment",
    pairs([say(`commitment.${form}`, { hash: hashName(name) }), computed]),
    !given && remark("commitment.absent"),
    !scheme.commitment_confirmed && remark("commitment.unconfirmed"),
  );
}

function drawsStep(scheme, { draws }) {
  const isFloat = scheme.scaling === "float", hasCards = draws.steps.some((each) => each.card);
  const headings = ["bytes", isFloat ? "float" : "integer", "index", hasCards && "card"].filter(Boolean);
  const row = (each) => [
    element("td", element("code", toHex(each.bytes)), each.bytes.length === 4 && element("small", each.bytes.join(" "))),
    element("td", isFloat ? decimal(each.float.toFixed(6)) : String(each.word)),
    element("td", each.unused ? say(each.unused) : say("index_of", each)),
    hasCards && element("td", each.card && card(each.card)),
  ];
  return step(
    "draws",
    paragraph(
      say(`scaling.${scheme.scaling.split("-")[0]}`),
      scheme.word === "uint32-le" && say("little_endian"),
      scheme.shoe && say(`picking.${scheme.picking}`),
      scheme.decimals && say("hundredths"),
    ),
    element(
      "table",
      element("thead", element("tr", headings.map((key) => element("th", say(key))))),
      element("tbody", draws.steps.map((each) => element("tr", row(each)))),
    ),
    scheme.deck && element("details", element("summary", say("deck")), element("p", spaced(scheme.deck))),
  );
}

const share = ([kept, whole]) => decimal(kept / whole);
const raised = (power) => `2${[...String(power)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]).join("")}`;

function formulaStep(bits, top, ...rows) {
  return step("formula", pairs([say("top_bits", { bits }), `r = 0x${top.toString(16)} = ${top}`], ...rows));
}

function crashStep(formula, { bits, top, remainder, rounded, result }) {
  const calculation = {
    inverse32: `${share(formula.kept)} × 2³² / (r + 1)`,
    inverse52: `${share(formula.kept)} / (1 − r / 2⁵²)`,
    instant52: `(2⁵² − r / ${formula.divisor}) / (2⁵² − r)`,
  }[formula.name];
  return formulaStep(
    bits,
    top,
    rounded !== undefined && [say("rounded", formula), decimal(rounded)],
    remainder !== undefined && [say("remainder", { divisor: formula.one_in }), remainder],
    remainder !== 0n && [say("calculation"), calculation],
    [say("floored"), `${decimal(result)}x`],
  );
}

function limboStep(scheme, { top, result }) {
  const [{ bits, plus, complement }] = scheme.limbo;
  const divisor = (complement ? `${raised(bits)} − r` : "r") + (plus === "0" ? "" : ` + ${plus}`);
  return formulaStep(
    bits,
    top,
    [say("calculation"), `${share(scheme.kept)} × ${raised(bits)} / ${divisor === "r" ? divisor : `(${divisor})`}`],
    scheme.highest && [say("highest"), `${grouped(BigInt(scheme.highest))}x`],
    [say("floored"), `${decimal(result)}x`],
  );
}

/** The walk runs in short turns so that the page stays usable, and stops once its step is replaced. */
function anchorStep(era, hash, anchor) {
  const button = element("button.screen", say("walk")), progress = element("p"), verdict = element("div");
  verdict.setAttribute("role", "status");
  const walker = walk(era.link, hash, anchor, era.limit);
  function turn() {
    const until = performance.now() + 50;
    let state;
    do state = walker.next();
    while (!state.done && performance.now() < until);
    const links = grouped(state.value ?? era.limit);
    progress.textContent = state.done ? "" : say("walk.progress", { links });
    if (state.done) verdict.append(state.value === null ? marked("warn", "walk.missed", { links }) : marked("pass", "walk.reached", { links }));
    else if (progress.isConnected) setTimeout(turn);
  }
  button.addEventListener("click", turn, { once: true });
  return step("anchor", paragraph(say("walk.about")), element("p", button), progress, verdict);
}
