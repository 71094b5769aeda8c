// The service makes tables.js from the plugin's tables of filters and signals.

export const FILTER_TABLE: Record<
  string,
  { label: string; valuesAreNames: boolean; answers?: Record<string, string> }
>;

/** The parts of a score. */
export const PARTS: [name: string, label: string, explanation: string][];
