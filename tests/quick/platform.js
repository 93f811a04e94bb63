// Fills in what Chrome has and Node 20 lacks, such as `Map.groupBy` and iterator helpers. Import it first.
import "core-js/actual/index.js";
