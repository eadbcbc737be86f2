import { checkLimit } from '../../check.ts';
import type { Solid } from '../../collision/brush/solids.ts';
import { quote } from '../../errors.ts';
import { type Entity, numberOf, readEntities } from './entities.ts';
import { corrupt, type Lumps } from './lumps.ts';
import { SolidReader } from './solids.ts';

// Entities may share models and targets, so a small file can describe a vast level. These limit the whole.
const MAX_LINKS = 2 ** 20;
const MAX_BRUSHES = 2 ** 16;

/** The entities of a map as a free-for-all game has them, with their models and the links between them. */
export class EntityList {
  readonly entities: readonly Entity[];
  private readonly lumps: Lumps;
  private readonly reader: SolidReader;
  private readonly named = new Map<string, Entity[]>();
  private links = 0;
  private brushes = 0;

  constructor(lumps: Lumps) {
    this.lumps = lumps;
    this.reader = new SolidReader(lumps);
    this.entities = readEntities(lumps).filter((entity) => numberOf(entity, 'notfree') === 0);
    for (const entity of this.entities) {
      const name = entity.get('targetname')?.toLowerCase();
      if (!name) continue;
      const bearers = this.named.get(name) ?? [];
      bearers.push(entity);
      this.named.set(name, bearers);
    }
  }

  targetsOf(entity: Entity): readonly Entity[] {
    const targets = this.named.get(entity.get('target')?.toLowerCase() ?? '') ?? [];
    this.links += targets.length;
    checkLimit(this.links, 'links between entities', MAX_LINKS);
    return targets;
  }

  /** The brushes of an entity's model; none if it has no model. */
  solidsOf(entity: Entity): Solid[] {
    const name = entity.get('model') ?? '';
    if (!name.startsWith('*')) return [];
    const model = Number(name.slice(1));
    const { count } = this.lumps.models;
    if (!(Number.isInteger(model) && model >= 1 && model < count)) {
      corrupt(`there is no model ${quote(name)} among the map's ${count}`);
    }
    const solids = this.reader.modelBrushes(model);
    this.brushes += solids.length;
    checkLimit(this.brushes, 'brushes in its triggers and platforms', MAX_BRUSHES);
    return solids;
  }
}
