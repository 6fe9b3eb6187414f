/** The `detail` of a bot that threw, with the place that its worker found moved to the front, as other mistakes have it. */
export const botMistake = (detail: string): string =>
  detail.replace(/^(\S+) threw: (.+?:\d+: )?/, '$2While the bot "$1" was thinking: ');
