// ESLint only checks the scripts against package.json's browsers. Biome does the other linting.
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";

// The compat rule cannot see what an element is, so it misses these members.
const TOO_NEW = ["requestSubmit", "inert", "showPopover", "hidePopover", "checkVisibility"];

export default [
  compat.configs["flat/recommended"],
  es.configs["flat/restrict-to-es2022"],
  {
    // The rule takes our variables named `report` for the browser's class.
    settings: { lintAllEsApis: true, polyfills: ["Report"] },
    rules: {
      // Safari had all of ES2022 by 15.4, except these two.
      "es-x/no-regexp-lookbehind-assertions": "error",
      "es-x/no-class-static-block": "error",
      "no-restricted-properties": ["error", ...TOO_NEW.map((property) => ({ property }))],
    },
  },
];
