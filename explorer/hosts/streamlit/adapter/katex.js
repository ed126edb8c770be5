// Streamlit's own KaTeX, which is newer than its stylesheet.

import { withPlainClasses } from "../../../stage/katex_classes.js";
import { served } from "./page.js";

export default withPlainClasses((await import(served("katex.js"))).default);
