// Holds the overlay's scripts to OBS's Chromium 103, which has all of ES2022. Biome does the rest of the linting.

import compat from "eslint-plugin-compat";
import esx from "eslint-plugin-es-x";

// Without types, any method with a newer name has to count, except the names that iterators took from arrays.
const ARRAY_METHODS = ["every", "filter", "find", "flatmap", "foreach", "map", "reduce", "some"];
const sparingArrays = ARRAY_METHODS.map((name) => [
  `es-x/no-iterator-prototype-${name}`,
  ["error", { aggressive: false }],
]);

export default [
  compat.configs["flat/recommended"],
  esx.configs["flat/restrict-to-es2022"],
  {
    languageOptions: { ecmaVersion: 2022 },
    settings: { "es-x": { aggressive: true } },
    rules: {
      ...Object.fromEntries(sparingArrays),
      "es-x/no-array-prototype-findlast-findlastindex": "off", // ES2023, but in Chromium since 97
    },
  },
];
