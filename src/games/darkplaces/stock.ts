import type { GameDefinition } from '../../movement/game.ts';
import { darkPlacesMechanics } from './family.ts';
import { xonoticRules } from './rules.ts';
import { type XonoticVariable, xonoticVariables } from './variables.ts';

/** What every preset starts from. It is no game, so a bundle of one preset holds no other. */
export const stockXonotic: Omit<GameDefinition<XonoticVariable>, 'name' | 'title'> = {
  family: 'darkplaces',
  tickMsec: 15.625,
  checkedAgainst: "Xonotic's own server code running in DarkPlaces, bit for bit",
  variables: xonoticVariables,
  limits: {},
  mechanics: (settings) => darkPlacesMechanics(xonoticRules, settings),
};
