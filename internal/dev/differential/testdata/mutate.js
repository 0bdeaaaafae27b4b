// Makes mistakes in a server's source. Each mutant is one mistake, and knows nothing of the linter's rules.
import ts from "typescript";

/**
 * @typedef {[start: number, end: number, text: string]} Edit
 * @typedef {{ kind: string, edits: Edit[] }} Mutant edits are in order, and do not overlap
 */

const OTHER_VALUES = ["null", "undefined", "7", "true", '"other"', "[]", "{}"];

/** What other APIs call a key. @type {Record<string, string>} */
const SYNONYMS = {
  content: "result", contents: "content", text: "value", uri: "url", type: "kind", data: "base64", mimeType: "format", messages: "prompt", role: "author",
  name: "id", inputSchema: "input", outputSchema: "returns", structuredContent: "data", tools: "functions", resources: "items", capabilities: "features", version: "release",
};

/** A name of the SDK, and one that is easily taken for it. @type {Record<string, string>} */
const COUSINS = {
  registerTool: "tool", tool: "registerTool", registerPrompt: "prompt", prompt: "registerPrompt", registerResource: "resource", resource: "registerResource",
  connect: "listen", setRequestHandler: "setNotificationHandler", ListToolsRequestSchema: "ListResourcesRequestSchema", CallToolRequestSchema: "ListToolsRequestSchema",
  mcpReq: "request", sendNotification: "notify", href: "url",
};

/** What a member is taken to be called. @type {Record<string, string>} */
const SHORT_FORMS = { arguments: "args", params: "param", name: "tool", uri: "url", map: "forEach", message: "msg" };

const NOT_JSON = ["new Date()", "new Set()", "10n", 'Buffer.from("a")', 'new URL("https://a.example")', 'Promise.resolve("a")'];

/** @param {ts.Node} node */
const isLiteral = (node) =>
  ts.isStringLiteral(node) || ts.isNumericLiteral(node) || ts.isTemplateExpression(node) || ts.isObjectLiteralExpression(node) ||
  ts.isArrayLiteralExpression(node) || node.kind === ts.SyntaxKind.TrueKeyword || node.kind === ts.SyntaxKind.FalseKeyword;

/** @type {(node: ts.Node, text: string) => Edit} */
const replace = (node, text) => [node.getStart(), node.end, text];

/**
 * Removes one member of a list, with its comma.
 * @param {ts.Node} node
 * @param {readonly ts.Node[]} list
 * @returns {Edit}
 */
function remove(node, list) {
  const i = list.indexOf(node);
  if (i + 1 < list.length) return [node.getStart(), list[i + 1].getStart(), ""];
  const hasComma = node.getSourceFile().text[node.end] === ",";
  return [node.getStart(), node.end + Number(hasComma), ""];
}

/** @type {Record<string, (node: ts.Node) => Edit[][] | false>} */
const MUTATIONS = {
  "another value": (node) =>
    isLiteral(node) && !ts.isImportDeclaration(node.parent) &&
    OTHER_VALUES.filter((value) => value !== node.getText()).map((value) => [replace(node, ts.isArrowFunction(node.parent) ? `(${value})` : value)]),
  "wrapped in an array": (node) => isLiteral(node) && !ts.isImportDeclaration(node.parent) && [[replace(node, `[${node.getText()}]`)]],
  "array unwrapped": (node) => ts.isArrayLiteralExpression(node) && node.elements.length > 0 && [[replace(node, node.elements[0].getText())]],
  "key removed": (node) => ts.isPropertyAssignment(node) && [[remove(node, node.parent.properties)]],
  "key misspelt": (node) => {
    if (!ts.isPropertyAssignment(node)) return false;
    const key = node.name.getText();
    const spellings = [key.endsWith("s") ? key.slice(0, -1) : key + "s", key.replace(/[A-Z]/g, (letter) => "_" + letter.toLowerCase())];
    return spellings.filter((other) => other !== key).map((other) => [replace(node.name, other)]);
  },
  "key added": (node) => ts.isObjectLiteralExpression(node) && [[[node.getStart() + 1, node.getStart() + 1, " extra: 1,"]]],
  "argument removed": (node) =>
    (ts.isCallExpression(node) || ts.isNewExpression(node)) && (node.arguments ?? []).map((argument) => [remove(argument, node.arguments ?? [])]),
  "arguments swapped": (node) =>
    (ts.isCallExpression(node) || ts.isNewExpression(node)) &&
    [...(node.arguments ?? [])].flatMap((first, i, all) => (all[i + 1] ? [[replace(first, all[i + 1].getText()), replace(all[i + 1], first.getText())]] : [])),
  "statement removed": (node) => (ts.isExpressionStatement(node) || ts.isCaseClause(node)) && [[replace(node, "")]],
  "statement repeated": (node) => ts.isExpressionStatement(node) && [[replace(node, `${node.getText()}\n${node.getText()}`)]],
  "statement moved last": (node) => ts.isExpressionStatement(node) && ts.isSourceFile(node.parent) && [[replace(node, ""), [node.parent.end, node.parent.end, node.getText()]]],
  "locals hoisted": (node) => {
    if (!ts.isVariableStatement(node) || !ts.isBlock(node.parent) || !ts.isArrowFunction(node.parent.parent)) return false;
    const top = /** @type {ts.Node} */ (ts.findAncestor(node, (ancestor) => ts.isSourceFile(ancestor.parent)));
    return [[[top.getStart(), top.getStart(), node.getText() + "\n"], replace(node, "")]];
  },
  "return dropped": (node) => ts.isReturnStatement(node) && !!node.expression && [[replace(node, `(${node.expression.getText()});`)]],
  "module changed": (node) => {
    if (!ts.isImportDeclaration(node) || !node.getText().includes("@modelcontextprotocol")) return false;
    const specifier = node.moduleSpecifier.getText().slice(1, -1);
    const others = [specifier.endsWith(".js") ? specifier.slice(0, -3) : specifier + ".js", specifier.split("/").slice(0, 2).join("/"), specifier.replace(/\w+\.js$/, "index.js")];
    return others.filter((other) => other !== specifier).map((other) => [replace(node.moduleSpecifier, `"${other}"`)]);
  },
  "shape wrapped": (node) =>
    ts.isObjectLiteralExpression(node) && /^\{ \w+: z\./.test(node.getText()) && [[replace(node, `z.object(${node.getText()})`)]],
  "key moved out": (node) => {
    if (!ts.isPropertyAssignment(node)) return false;
    const holder = ts.findAncestor(node.parent, ts.isPropertyAssignment);
    return !!holder && ts.findAncestor(node, ts.isFunctionLike) === ts.findAncestor(holder, ts.isFunctionLike) &&
      [[[holder.getStart(), holder.getStart(), node.getText() + ", "], remove(node, node.parent.properties)]];
  },
  "another word": (node) => {
    const other = (ts.isPropertyAssignment(node) || ts.isShorthandPropertyAssignment(node)) && SYNONYMS[node.name.getText()];
    return !!other && [[replace(node.name, ts.isPropertyAssignment(node) ? other : `${other}: ${node.name.getText()}`)]];
  },
  "values exchanged": (node) =>
    ts.isObjectLiteralExpression(node) &&
    node.properties.filter(ts.isPropertyAssignment).flatMap(({ initializer: first }, i, all) => {
      const second = all[i + 1]?.initializer;
      return second ? [[replace(first, second.getText()), replace(second, first.getText())]] : [];
    }),
  "value nested": (node) => ts.isPropertyAssignment(node) && [[replace(node.initializer, `{ value: ${node.initializer.getText()} }`)]],
  "value quoted": (node) => ts.isPropertyAssignment(node) && /^(true|false|\d+)$/.test(node.initializer.getText()) && [[replace(node.initializer, `"${node.initializer.getText()}"`)]],
  "value stringified": (node) =>
    ts.isPropertyAssignment(node) && /^[[{]|^\w+$/.test(node.initializer.getText()) && [[replace(node.initializer, `JSON.stringify(${node.initializer.getText()})`)]],
  "call unwrapped": (node) => ts.isCallExpression(node) && node.arguments.length === 1 && [[replace(node, `(${node.arguments[0].getText()})`)]],
  "capitalised": (node) => ts.isStringLiteral(node) && ts.isPropertyAssignment(node.parent) && [[replace(node, node.getText().toUpperCase())]],
  "body braced": (node) => ts.isArrowFunction(node) && !ts.isBlock(node.body) && [[replace(node.body, `{ ${node.body.getText()}; }`)]],
  "new dropped": (node) => ts.isNewExpression(node) && [[replace(node, node.getText().slice(4))], [replace(node, node.expression.getText())]],
  "another name": (node) => ts.isIdentifier(node) && !ts.isImportSpecifier(node.parent) && Object.hasOwn(COUSINS, node.text) && [[replace(node, COUSINS[node.text])]],
  "parameter added": (node) => ts.isArrowFunction(node) && node.parameters.length > 0 && [[replace(node.parameters[0], "first, " + node.parameters[0].getText())]],
  "letters transposed": (node) => {
    if (!(ts.isIdentifier(node) && ts.isPropertyAssignment(node.parent) && node.parent.name === node) && !(ts.isStringLiteral(node) && !ts.isImportDeclaration(node.parent))) return false;
    const text = node.getText();
    return text.length > 3 && [[replace(node, text[0] + text[2] + text[1] + text.slice(3))]];
  },
  "value made lazy": (node) => ts.isPropertyAssignment(node) && [[replace(node.initializer, `() => (${node.initializer.getText()})`)]],
  "object replaced by a member": (node) =>
    ts.isObjectLiteralExpression(node) && node.properties.filter(ts.isPropertyAssignment).map((member) => [replace(node, `(${member.initializer.getText()})`)]),
  "array made an object": (node) => ts.isArrayLiteralExpression(node) && [[replace(node, `{ ...${node.getText()} }`)]],
  "item repeated": (node) => ts.isArrayLiteralExpression(node) && node.elements.length > 0 && [[replace(node.elements[0], `${node.elements[0].getText()}, ${node.elements[0].getText()}`)]],
  "string emptied": (node) => ts.isStringLiteral(node) && !ts.isImportDeclaration(node.parent) && [[replace(node, '""')]],
  "number made a fraction": (node) => ts.isNumericLiteral(node) && [[replace(node, "-1.5")]],
  "branch removed": (node) => ts.isIfStatement(node) && [[replace(node, "")]],
  "await dropped": (node) => ts.isAwaitExpression(node) && [[replace(node, node.expression.getText())]],
  "made async": (node) =>
    (ts.isArrowFunction(node) || ts.isFunctionDeclaration(node)) && !node.modifiers && [[[node.getStart(), node.getStart(), "async "]]],
  "method call dropped": (node) =>
    ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression) && [[replace(node, node.expression.expression.getText())]],
  "parentheses dropped": (node) => ts.isCallExpression(node) && node.arguments.length === 0 && [[replace(node, node.expression.getText())]],
  "template unwrapped": (node) => ts.isTemplateExpression(node) && [[replace(node, node.templateSpans[0].expression.getText())]],
  "member shortened": (node) => {
    const name = ts.isPropertyAccessExpression(node) ? node.name : ts.isBindingElement(node) && (node.propertyName ?? node.name);
    return !!name && Object.hasOwn(SHORT_FORMS, name.getText()) && [[replace(name, SHORT_FORMS[name.getText()])]];
  },
  "member skipped": (node) => ts.isPropertyAccessExpression(node) && ts.isPropertyAccessExpression(node.parent) && [[replace(node, node.expression.getText())]],
  "method renamed": (node) => ts.isMethodDeclaration(node) && [[replace(node.name, node.name.getText() + "s")]],
  "spread dropped": (node) => (ts.isSpreadAssignment(node) || ts.isSpreadElement(node)) && (ts.isSpreadElement(node) || ts.isIdentifier(node.expression)) && [[replace(node, node.expression.getText())]],
  "value not JSON": (node) => ts.isPropertyAssignment(node) && NOT_JSON.map((value) => [replace(node.initializer, value)]),
  "value from a neighbour": (node) =>
    ts.isPropertyAccessExpression(node) && !ts.isCallExpression(node.parent) && ts.isPropertyAssignment(node.parent) && [[replace(node, node.expression.getText())]],
  "member made plural": (node) => ts.isPropertyAccessExpression(node) && [[replace(node.name, node.name.text + "s")]],
  "throw returned": (node) => ts.isThrowStatement(node) && [[replace(node, `return ${node.expression.getText()};`)]],
};

/**
 * @param {string} source
 * @returns {Mutant[]}
 */
export function mutantsOf(source) {
  /** @type {Mutant[]} */
  const mutants = [];
  /** @param {ts.Node} node */
  function visit(node) {
    if (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) return;
    for (const [kind, mutate] of Object.entries(MUTATIONS)) {
      for (const edits of mutate(node) || []) mutants.push({ kind, edits });
    }
    ts.forEachChild(node, visit);
  }
  ts.forEachChild(ts.createSourceFile("server.ts", source, ts.ScriptTarget.Latest, true), visit);
  return mutants;
}

/**
 * @param {string} source
 * @param {Edit[]} edits
 */
export function apply(source, edits) {
  return edits.reduceRight((text, [start, end, replacement]) => text.slice(0, start) + replacement + text.slice(end), source);
}
