/** Such as "1 note" and "2 notes". */
export const counted =
  (noun: string) =>
  (count: number): string =>
    `${count} ${noun}${count === 1 ? "" : "s"}`;
