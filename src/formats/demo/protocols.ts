// The fields of players and entities on the wire, by protocol. A width is in bits, and negative if signed.

import { unsupported } from '../../check.ts';

export const FLOAT = 0;

type Field = readonly [name: string, width: number];

/** From a list such as "commandTime:32 yaw:f". */
const fields = (list: string): Field[] =>
  [...list.matchAll(/(\S+):(\S+)/g)].map(([, name, width]) => [name, width === 'f' ? FLOAT : Number(width)]);

const PLAYER_68 = `
  commandTime:32 x:f y:f bobCycle:8 velocityX:f velocityY:f yaw:f pitch:f
  weaponTime:-16 z:f velocityZ:f legsTimer:8 pmTime:-16 eventSequence:16 torsoAnim:8 movementDir:4
  event0:8 legsAnim:8 event1:8 pmFlags:16 groundEntity:10 weaponState:4 eFlags:16 externalEvent:10
  gravity:16 speed:16 deltaYaw:16 externalEventParm:8 viewHeight:-8 damageEvent:8 damageYaw:8 damagePitch:8
  damageCount:8 generic1:8 pmType:8 deltaPitch:16 deltaRoll:16 torsoTimer:12 eventParm0:8 eventParm1:8
  clientNum:8 weapon:5 roll:f grappleX:f grappleY:f grappleZ:f jumpPadEntity:10 loopSound:16`;
const PLAYER_90 = `${PLAYER_68.replace('pmFlags:16', 'pmFlags:24')} jumpTime:32 doubleJumped:1`;
const PLAYER_91 = `${PLAYER_90.replace('weapon:5', '$& weaponPrimary:8')}
  crouchTime:32 crouchSlideTime:32 location:8 fov:8 forwardMove:-8 rightMove:-8 upMove:-8`;

const ENTITY_68 = `
  pos.time:32 pos.x:f pos.y:f pos.dx:f pos.dy:f pos.z:f apos.y:f pos.dz:f
  apos.x:f event:10 angles2.y:f eType:8 torsoAnim:8 eventParm:8 legsAnim:8 groundEntity:10
  pos.type:8 eFlags:19 otherEntity:10 weapon:8 clientNum:8 angles.y:f pos.duration:32 apos.type:8
  origin.x:f origin.y:f origin.z:f solid:24 powerups:16 model:8 otherEntity2:10 loopSound:8
  generic1:8 origin2.z:f origin2.x:f origin2.y:f model2:8 angles.x:f time:32 apos.time:32
  apos.duration:32 apos.z:f apos.dx:f apos.dy:f apos.dz:f time2:32 angles.z:f angles2.x:f
  angles2.z:f constantLight:32 frame:16`;
const ENTITY_73 = ENTITY_68.replace('apos.x:f', '$& pos.gravity:32').replace('apos.dz:f', '$& apos.gravity:32');
const ENTITY_90 = `${ENTITY_73} jumpTime:32 doubleJumped:1`;
const ENTITY_91 = `${ENTITY_90} health:16 armor:16 location:8`;

export interface Protocol {
  readonly number: number;
  readonly player: readonly Field[];
  readonly entity: readonly Field[];
  readonly quakeLive: boolean;
  /** The index of the first player's config string. */
  readonly firstPlayer: number;
  readonly encoding: 'utf-8' | 'latin1';
  /** The numbers of the events that we read. */
  readonly events: Readonly<Record<'jumpPad' | 'jump' | 'enterWater' | 'leaveWater', number>>;
}

const QUAKE_3: Omit<Protocol, 'number'> = {
  player: fields(PLAYER_68),
  entity: fields(ENTITY_68),
  quakeLive: false,
  firstPlayer: 544,
  encoding: 'latin1',
  events: { jumpPad: 13, jump: 14, enterWater: 15, leaveWater: 16 },
};
const LIVE_EVENTS = { jumpPad: 9, jump: 10, enterWater: 11, leaveWater: 12 };
const QUAKE_LIVE = { ...QUAKE_3, quakeLive: true, firstPlayer: 529, events: LIVE_EVENTS };

const PROTOCOLS: readonly Protocol[] = [
  ...[66, 67, 68, 70, 71].map((number) => ({ ...QUAKE_3, number })),
  { ...QUAKE_LIVE, number: 73, entity: fields(ENTITY_73) },
  { ...QUAKE_LIVE, number: 90, player: fields(PLAYER_90), entity: fields(ENTITY_90) },
  { ...QUAKE_LIVE, number: 91, player: fields(PLAYER_91), entity: fields(ENTITY_91), encoding: 'utf-8' },
];

export function findProtocol(number: number): Protocol {
  const found = PROTOCOLS.find((protocol) => protocol.number === number);
  return (
    found ?? unsupported(`it is a demo of protocol ${number}; we read ${PROTOCOLS.map((p) => p.number).join(', ')}`)
  );
}
