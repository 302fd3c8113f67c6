import js from "@eslint/js";

// Whatever would turn a string into markup or code.
const MARKUP = /^(innerHTML|outerHTML|insertAdjacentHTML|srcdoc|write|writeln|setHTMLUnsafe)$/;

export default [
    js.configs.recommended,
    {
        rules: {
            "no-undef": "off", // the type check knows the browser's names
            "no-eval": "error",
            "no-new-func": "error",
            "no-shadow": "error",
            "no-var": "error",
            "prefer-const": "error",
            eqeqeq: "error",
            "max-lines-per-function": ["error", 60],
            "no-restricted-syntax": [
                "error",
                { selector: `Identifier[name=${MARKUP}]`, message: "A map's text must stay text." },
            ],
        },
    },
];
