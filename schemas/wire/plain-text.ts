/** A name with one of these marks could turn the rest of its line round, so that a roll of 60 read as 06. */
export const withoutReordering = (text: string): string => text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "");
