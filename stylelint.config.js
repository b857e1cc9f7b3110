// Holds the overlay's style sheets to OBS's Chromium 103.

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    // Chromium 103 lacks paint-order only for HTML text.
    "plugin/browser-compat": [true, { allow: { features: ["properties.paint-order"] } }],
    // What the plugin does not see.
    "max-nesting-depth": 0,
    "property-disallowed-list": ["/^mask-/"],
    "declaration-property-value-disallowed-list": {
      "/./": ["/\\(from /", "/\\b(a?sin|a?cos|a?tan|pow|round|mod)\\(/"],
    },
  },
};
