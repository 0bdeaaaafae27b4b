// ArkType's string definitions, such as "1 <= number.integer < 10", "'a' | string[]" and "boolean = true".
(/** @param {SchemaHost} host @returns {(text: string) => ArkNode | undefined} undefined for one that it cannot read */
function (host) {
  const TOKEN = /'(?:\\.|[^'])*'|"(?:\\.|[^"])*"|\/(?:\\.|[^/])+\/|-?\d+(?:\.\d+)?|[\w.]+|[<>=]=|\[\]|\S/g;
  const COMPARISONS = ["<", "<=", ">", ">=", "=="];
  const UNITS = new Map([["true", true], ["false", false], ["null", null], ["undefined", undefined]]);

  const of = (/** @type {JsonSchema} */ keywords) => ({ branches: [{ keywords }] });
  const unitOf = (/** @type {unknown} */ value) => /** @type {ArkNode} */ ({ branches: [{ keywords: {}, unit: [value] }] });
  const listOf = (/** @type {ArkNode} */ items) => ({ branches: [{ keywords: { type: "array" }, items }] });

  /** @param {string} word @returns {ArkNode} */
  function keyword(word) {
    switch (word) {
      case "string": case "number": case "boolean": return of({ type: word });
      case "number.integer": return of({ type: "integer" });
      case "object": return { branches: [{ keywords: { type: "object" }, properties: new Map() }] };
      case "unknown": return of({});
    }
    // The patterns behind "string.email" and its like change from release to release.
    if (word.startsWith("string.")) return { ...of({ type: "string", ...host.unknown("." + word) }), isRefined: true };
    return of(host.unknown("." + word));
  }

  /** @param {ArkNode} node @param {string} comparison @param {number} limit @returns {ArkNode} */
  function bounded(node, comparison, limit) {
    const branches = node.branches.map((branch) => {
      const keywords = { ...branch.keywords }, isExclusive = comparison.length === 1;
      const unit = /** @type {Record<string, string>} */ ({ string: "Length", array: "Items" })[keywords.type];
      if (comparison[0] !== "<") keywords[unit ? "min" + unit : isExclusive ? "exclusiveMinimum" : "minimum"] = limit + (unit && isExclusive ? 1 : 0);
      if (comparison[0] !== ">") keywords[unit ? "max" + unit : isExclusive ? "exclusiveMaximum" : "maximum"] = limit - (unit && isExclusive ? 1 : 0);
      return { ...branch, keywords };
    });
    return { ...node, branches };
  }

  return function parse(text) {
    const tokens = Array.from(text.match(TOKEN) ?? []); // goja compiles the pattern again for each matchAll
    const isNumber = (token = "") => /^-?\d/.test(token);
    const take = (/** @type {string} */ token) => tokens[0] === token && Boolean(tokens.shift());
    const takeNumber = () => (isNumber(tokens[0]) ? Number(tokens.shift()) : fail());
    const expect = (/** @type {string} */ token) => take(token) || fail();

    /** @returns {never} */
    function fail() {
      throw new SyntaxError(text);
    }

    /** @returns {ArkNode} */
    function union() {
      const nodes = [constrained()];
      while (take("|")) nodes.push(constrained());
      return { branches: nodes.flatMap((node) => node.branches), isRefined: nodes.some((node) => node.isRefined) };
    }

    function constrained() {
      const hasLower = isNumber(tokens[0]) && COMPARISONS.includes(tokens[1]);
      const [lower, comparison] = hasLower ? tokens.splice(0, 2) : [];
      let node = operand();
      for (;;) {
        if (take("[]")) node = listOf(node);
        else if (take("%")) node = divisible(node, takeNumber());
        else if (COMPARISONS.includes(tokens[0]) && isNumber(tokens[1])) node = bounded(node, String(tokens.shift()), takeNumber());
        else return hasLower ? bounded(node, comparison.replace("<", ">"), Number(lower)) : node;
      }
    }

    /** @type {(node: ArkNode, by: number) => ArkNode} */
    const divisible = (node, by) => of({ ...node.branches[0].keywords, type: "integer", ...(by !== 1 && { multipleOf: by }) });

    /** @returns {ArkNode} */
    function operand() {
      const token = tokens.shift() ?? fail();
      if (token === "(") {
        const inner = union();
        expect(")");
        return inner;
      }
      if (token === "Record" && take("<") && take("string") && take(",")) {
        const rest = union();
        expect(">");
        return { branches: [{ keywords: { type: "object" }, properties: new Map(), rest }] };
      }
      if (token.length > 1 && /^['"]/.test(token)) return unitOf(token.slice(1, -1));
      if (token.length > 1 && token[0] === "/") return of({ type: "string", pattern: token.slice(1, -1) });
      if (isNumber(token)) return unitOf(Number(token));
      if (UNITS.has(token)) return unitOf(UNITS.get(token));
      return /^\w/.test(token) ? keyword(token) : fail();
    }

    try {
      const node = union();
      if (take("?")) node.isOptional = true;
      else if (take("=")) node.fallback = operand().branches[0].unit ?? fail();
      return tokens.length === 0 ? node : undefined;
    } catch {
      return undefined;
    }
  };
});
