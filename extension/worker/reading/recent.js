/**
 * What is kept of clients and pages that never say goodbye. Past a capacity, the entries set longest ago go.
 * @template V
 * @extends {Map<string, V>}
 */
export class Recent extends Map {
  #capacity;
  #weigh;

  /**
   * @param {number} capacity
   * @param {(value: V) => number} [weigh] how much of the capacity an entry takes
   */
  constructor(capacity, weigh = () => 1) {
    super();
    this.#capacity = capacity;
    this.#weigh = weigh;
  }

  /**
   * @param {string} key
   * @param {V} value
   */
  set(key, value) {
    this.delete(key);
    let weight = this.values().reduce((sum, kept) => sum + this.#weigh(kept), this.#weigh(value));
    for (const [oldest, kept] of this) {
      if (weight <= this.#capacity) break;
      weight -= this.#weigh(kept);
      this.delete(oldest);
    }
    return super.set(key, value);
  }
}
