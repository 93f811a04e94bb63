// What the walk records about a page. None of this leaves the page; the model in model.d.ts does.

/** "aside" is how screen-reader labels are made (clipped or off screen); "faint" is every other way to conceal. */
type Concealment = "aside" | "faint" | null;

/** What an element inherits from the boxes around it. */
interface View {
  /** Where its content can be seen, or scrolled to. */
  area: Box;
  /** The same for absolute descendants, which skip the clips of unpositioned boxes. */
  escapeArea: Box;
  opacity: number;
  concealed: Concealment;
  fixed: boolean;
  scrolls: boolean;
  /** Within a drawing whose marks have labels. */
  isChart: boolean;
  /** Within a canvas, where nothing has a box. */
  isFallback: boolean;
}

/** The text that tells an item from others. */
interface Stretch {
  el: Element;
  /** A table row or list item, not just one of several alike. */
  declared: boolean;
  /** How deep its element lies in the page. */
  level: number;
  /** Its range in `Survey.lines`. */
  start: number;
  end: number;
  text?: string[];
  /** The items before and after it, where the list is only inferred. */
  beside?: Stretch[];
  /** Its list has shown three items, or another sign that it is no mere pair of boxes. */
  isSurelyListed?: boolean;
  /** It takes in text that may be a neighbour's, so it must not be given as the item's name. */
  isShared?: boolean;
  /** The element last acted on is in its lines, if not in its element. */
  holdsTarget?: boolean;
}

/** An element that shows one item of several. */
interface Row extends Stretch {
  place: Place;
  /** 1 for a row that is in no other. */
  depth: number;
  outer: Row | null;
  /** Its range in `Survey.runs`. */
  firstRun: number;
  endRun: number;
  shape?: string[];
}

/** An element that the walk has entered. */
interface Place {
  el: Element;
  tag: string;
  /** The names of its attributes. */
  attrs: string[];
  style: CSSStyleDeclaration;
  display: string;
  outer: Place | null;
  view: View;
  /** Shared by the text that flows in one block. */
  box: { inView: boolean };
  /** Its rendered children, and the index of the next one to walk. */
  nodes: Node[];
  next: number;
  node: PageNode | null;
  /** Where its content goes. */
  items: Item[];
  /** What sets it off from its neighbours: a line break, a space or nothing. */
  separator: string;
  /** The control that it is, or is in. */
  control: Place | null;
  row: Row | null;
  /** The role of the table that it is in. */
  table: string;
  modelDepth: number;
  depth: number;
  /** Its range in `Survey.lines`. */
  start: number;
  end: number;
  isInert: boolean;
  /** It claims to be a row, but holds all of a grid's rows or cells. */
  holdsGrid: boolean;
  onLeave: (() => void) | undefined;
  listItemsSeen: number;
  /** How many of `::before` and `::after` were found to draw nothing, so that a name need not ask again. */
  emptyPseudos: number;

  // Worked out when first needed, since reading a style is the walk's main cost.
  visible: boolean | undefined;
  cursor: string | undefined;
  collapse: string | undefined;
  transform: string | undefined;
  textConcealed: Concealment | undefined;
  background: number[] | null | undefined;
}

/** An element that the model exposes with a name and a ref. */
interface Exposed {
  el: Element;
  node: PageNode;
  /** Its own, or that of the label or image that stands for it. */
  place: Place;
  concealed: Concealment;
  /** What it is called in every item of a list. */
  control?: string;
}

/** How an icon is drawn. */
interface IconLook {
  /** A picture is a file, whose colours are not known. A dot is a small box that has only a colour. */
  kind: "icon" | "picture" | "dot";
  /** The same for all that are drawn alike. */
  shape: string;
  colour: string;
}

/** The visible text of one text node. Runs with the same `line` flow together. */
interface Run {
  text: string;
  /** Null for what CSS generates, a formula or a label. */
  node: Text | null;
  place: Place;
  line: number;
}

interface WalkOptions {
  /** All else is left out of the items. */
  selection?: Range;
  /** Called before an element's node is made. */
  onPlace?: (place: Place, survey: Survey) => void;
}

/** Everything that one walk learns. */
interface Survey extends WalkOptions {
  formulas: Map<Element, string>;
  /** Elements that a script has made very large. */
  spacers: Place[];
  /** Hidden text further down may show when it is scrolled to. */
  mayAppear: boolean;
  /** For a walk of one element: the child to go on to, from each of those around it. */
  way: Map<Element | null, Element> | null;
  budget: ReadingBudget;
  items: Item[];
  exposed: Exposed[];
  /** In the order of the walk, so an element comes after those around it. */
  places: Map<Element, Place>;
  runs: Run[];
  /** The `line` of the next run. */
  line: number;
  /** The text that tells rows apart: the runs joined by block, with fields' values and without buttons' text. */
  lines: string[];
  /** Text that shows otherwise than it is stored. */
  rewritten: Map<Text, string>;
  concealed: Map<Text, Concealment>;
  /** Each `::before` and `::after` with text that cannot be seen. */
  concealedPseudos: { style: CSSStyleDeclaration; place: Place }[];
  /** The texts that a style strikes out. */
  struck: Map<Text, Place>;
  /** The elements whose children are read in the order of their boxes. */
  placedLists: Place[];
  /** By the field that they label. */
  labels: Map<Element, Element[]>;
  /** By the icon's element. They are worked out with the names, when the secrets in shadow roots are known too. */
  iconHints: Map<Element, () => string>;
  /** The words for screen readers that an icon has taken as its name, which the next one then cannot. */
  iconLabels: Set<Element>;
  /** The links of image maps by the map's name, once an image uses one. */
  imageMaps: Map<string, Element[]> | null;
  /** Fixed boxes and dialogs. */
  layers: Place[];
  shadowRoots: ShadowRoot[];
  /** How many texts held invisible characters. */
  smuggled: number;
  hasAriaDisabled: boolean;
  busy: boolean;
}
