// ESLint's rules for the review page. It imports nothing, so that npx alone can run it.
const browser = "AbortController CustomEvent Event EventTarget Image URLSearchParams addEventListener clearTimeout crypto document location setTimeout";

// The page's files of release 0.1.1 are not linted.
const released = "api,app,audit,card,checks,dom,grid,history,inbox,quick,reviewer,session,sheet,tableview,tools";

const faults = `array-callback-return constructor-super eqeqeq for-direction getter-return no-async-promise-executor no-cond-assign
  no-const-assign no-constant-binary-expression no-constant-condition no-debugger no-dupe-class-members no-dupe-else-if no-dupe-keys
  no-duplicate-case no-duplicate-imports no-empty no-eval no-fallthrough no-func-assign no-implied-eval no-import-assign no-new-func
  no-redeclare no-self-assign no-self-compare no-sparse-arrays no-this-before-super no-undef no-unreachable no-unsafe-finally
  no-unsafe-negation no-unsafe-optional-chaining no-unused-expressions no-unused-private-class-members no-unused-vars no-useless-escape
  no-var prefer-const use-isnan valid-typeof`;

const each = (names, value) => Object.fromEntries(names.split(/\s+/).map((name) => [name, value]));

export default [
  { ignores: [".tools/", "bin/", "dist/", `internal/web/station/assets/{${released}}.js`] },
  {
    languageOptions: { globals: each(browser, "readonly") },
    rules: {
      ...each(faults, "error"),
      // A document's text must never be parsed as markup.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "outerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
];
