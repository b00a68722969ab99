// Runs one of the manual's snippets in Rapier, planck or Phaser Box2D. The test writes snippet.js, the levels and
// their queries. Usage: node box2d-json.mjs NODE_MODULES HEADING TASK
import fs from "fs";
import path from "path";
import {pathToFileURL} from "url";

/**
 * @typedef {{x: number, y: number}} Vector
 * @typedef {{shape: any, object: any, friction: number}} Part
 * @typedef {{position(): Vector, velocity(): Vector, push(velocity: Vector): void, remove(): void}} Box
 * @typedef {object} World In metres, with y up.
 * @property {function(): void} step
 * @property {function(Vector, number, number): Box} addBox Upright and without friction; it takes half sizes.
 * @property {function(Vector): Part[]} polygonsAt
 * @property {function(Vector, Vector): Part[]} crossed One for each edge that faces the ray's start.
 */

const [modules, heading, task] = process.argv.slice(2);
const meter = 32;

/** @param {string} file @returns {Promise<any>} */
const load = file => import(pathToFileURL(path.join(modules, file)).href);
/** @param {string} name @param {any} engine @returns {Function} */
const snippetWith = (name, engine) => new Function(name, fs.readFileSync("snippet.js", "utf8") + "; return addCollision;")(engine);

/** @type {Object<string, function(): Promise<function(any, number): World>>} Each makes a world from a level and its gravity. */
const engines = {
  async Rapier() {
    const R = await load("@dimforge/rapier2d-compat/dist/rapier.mjs"), addCollision = snippetWith("RAPIER", R);
    await R.init();
    return (level, gravity) => {
      const world = new R.World({x: 0, y: -gravity}), parts = addCollision(world, level);
      const partOf = collider => ({...parts.get(collider.handle), friction: collider.friction()});
      world.step();
      return {
        step: () => world.step(),
        addBox({x, y}, width, height) {
          const body = world.createRigidBody(R.RigidBodyDesc.dynamic().setTranslation(x, y).lockRotations());
          world.createCollider(R.ColliderDesc.cuboid(width, height).setFriction(0).setFrictionCombineRule(R.CoefficientCombineRule.Min), body);
          return {position: () => body.translation(), velocity: () => body.linvel(),
            push: velocity => body.setLinvel(velocity, true), remove: () => world.removeRigidBody(body)};
        },
        polygonsAt(point) {
          const found = [];
          world.intersectionsWithPoint(point, collider => found.push(partOf(collider)) > 0);
          return found.filter(part => part.shape.kind === "polygon");
        },
        crossed(from, to) {
          // A ray meets a polyline only once, so its edges are counted one by one.
          const found = [];
          world.forEachCollider(collider => {
            const {vertices, indices} = collider.shape;
            for (let i = 0; i < indices?.length; i += 2) {
              const [ax, ay, bx, by] = [indices[i], indices[i + 1]].flatMap(k => [vertices[2 * k], vertices[2 * k + 1]]);
              const y = ay + (by - ay) * (from.x - ax) / (bx - ax);
              if (ax > from.x !== bx > from.x && y < from.y && y > to.y) found.push(partOf(collider));
            }
          });
          return found;
        },
      };
    };
  },

  async planck() {
    const planck = await load("planck/dist/planck.mjs"), addCollision = snippetWith("planck", planck);
    const partOf = fixture => ({...fixture.getUserData(), friction: fixture.getFriction()});
    return (level, gravity) => {
      const world = new planck.World({x: 0, y: -gravity});
      addCollision(world, level);
      return {
        step: () => world.step(1 / 60, 8, 3),
        addBox(position, width, height) {
          const body = world.createBody({type: "dynamic", position, fixedRotation: true});
          body.createFixture(new planck.Box(width, height), {density: 1, friction: 0});
          return {position: () => body.getPosition(), velocity: () => body.getLinearVelocity(),
            push: velocity => body.setLinearVelocity(velocity), remove: () => world.destroyBody(body)};
        },
        polygonsAt(point) {
          const found = [];
          world.queryAABB(new planck.AABB(point, point), fixture => !fixture.testPoint(point) || found.push(partOf(fixture)) > 0);
          return found;
        },
        crossed(from, to) {
          const found = [];
          world.rayCast(from, to, fixture => Math.sign(found.push(partOf(fixture))));
          return found;
        },
      };
    };
  },

  async "Phaser Box2D"() {
    const b2 = await load("phaser-box2d/dist/PhaserBox2D.js");
    const vector = ({x, y}) => new b2.b2Vec2(x, y);
    const partOf = shape => ({...b2.b2Shape_GetUserData(shape), friction: b2.b2Shape_GetFriction(shape)});
    b2.b2CreateWorldArray();
    const world = b2.b2CreateWorld(b2.b2DefaultWorldDef());
    // It never frees the place of a world, so one serves for all levels.
    const bodies = [], createBody = b2.b2CreateBody;
    const recording = {...b2, b2CreateBody: (...def) => bodies[bodies.push(createBody(...def)) - 1]};
    const addCollision = snippetWith("b2", recording);
    return (level, gravity) => {
      bodies.splice(0).forEach(b2.b2DestroyBody);
      b2.b2World_SetGravity(world, new b2.b2Vec2(0, -gravity));
      addCollision(world, level);
      return {
        step: () => b2.b2World_Step(world, 1 / 60, 4),
        addBox(position, width, height) {
          const body = createBody(world, Object.assign(b2.b2DefaultBodyDef(), {type: b2.b2BodyType.b2_dynamicBody, position: vector(position), fixedRotation: true}));
          b2.b2CreatePolygonShape(body, Object.assign(b2.b2DefaultShapeDef(), {friction: 0, restitution: 0}), b2.b2MakeBox(width, height));
          return {position: () => b2.b2Body_GetPosition(body), velocity: () => b2.b2Body_GetLinearVelocity(body),
            push: velocity => b2.b2Body_SetLinearVelocity(body, vector(velocity)), remove: () => b2.b2DestroyBody(body)};
        },
        polygonsAt(point) {
          const found = [];
          b2.b2World_OverlapAABB(world, new b2.b2AABB(point.x, point.y, point.x, point.y), b2.b2DefaultQueryFilter(),
            shape => !b2.b2Shape_TestPoint(shape, vector(point)) || found.push(partOf(shape)) > 0);
          return found;
        },
        crossed(from, to) {
          // Its chains are hit from one side only, so a ray goes each way.
          const found = [];
          for (const [start, end] of [[from, to], [to, from]]) {
            b2.b2World_CastRay(world, vector(start), new b2.b2Vec2(0, end.y - start.y), b2.b2DefaultQueryFilter(),
              shape => Math.sign(found.push(partOf(shape))));
          }
          return found;
        },
      };
    };
  },
};
const makeWorld = await engines[heading]();

/** @param {number} value */
const answer = value => console.log(`answer ${Math.round(value)}`);
/** @param {string} file @returns {number[][]} */
const rowsOf = file => fs.readFileSync(file, "utf8").split("\n").filter(Boolean).map(line => line.split(" ").map(Number));
/** @param {number} index @returns {any} */
const levelOf = index => JSON.parse(fs.readFileSync(`level${index}.json`, "utf8"));
/** @param {number} x @param {number} y @returns {Vector} */
const inMeters = (x, y) => ({x: x / meter, y: -y / meter});

/** @type {Object<string, function(): void>} */
const tasks = {
  queries() {
    for (let index = 0; fs.existsSync(`level${index}.json`); ++index) {
      const level = levelOf(index), world = makeWorld(level, 0);
      const top = level.shapes.flatMap(shape => shape.points).reduce((most, [, y]) => Math.max(most, y), 0);
      for (const point of rowsOf(`level${index}.txt`).map(([x, y]) => inMeters(x, y))) {
        // Chains have no inside, so each edge above the point toggles its category. The sides of a line cancel.
        const edges = world.crossed({x: point.x, y: Math.max(top, point.y) + 1}, point).map(part => part.shape);
        const inOutlines = edges.reduce((bits, {kind, categoryBits}) => kind === "loop" || kind === "chain" ? bits ^ categoryBits : bits, 0);
        answer(world.polygonsAt(point).reduce((bits, part) => bits | part.shape.categoryBits, inOutlines));
      }
    }
  },
  throws() {
    for (const [index, x, y, speedX, speedY] of rowsOf("throws.txt")) {
      const world = makeWorld(levelOf(index), 30), box = world.addBox(inMeters(x, y), 6 / meter, 6 / meter);
      box.push(inMeters(speedX, speedY));
      for (let step = 0; step < 240; ++step) world.step();
      answer(box.position().x * meter);
      answer(-box.position().y * meter);
      box.remove();
    }
  },
  slides() {
    let world, loaded;
    for (const [index, x, y, speed, steps] of rowsOf("slides.txt")) {
      if (loaded !== index) world = makeWorld(levelOf(loaded = index), 20);
      const box = world.addBox(inMeters(x, y), 0.35, 0.45);
      let slowest = Math.abs(speed);
      for (let step = 0; step < steps; ++step) {
        box.push({x: speed / meter, y: box.velocity().y});
        world.step();
        slowest = Math.min(slowest, box.velocity().x * meter * Math.sign(speed));
      }
      answer(slowest);
      answer(-box.position().y * meter);
      box.remove();
    }
  },
  probes() {
    const world = makeWorld(levelOf(0), 0);
    for (const [x, y] of rowsOf("probes.txt")) {
      answer(world.polygonsAt(inMeters(x, y)).reduce((sum, part) => sum + part.object.id, 0));
      answer((world.crossed(inMeters(x, y), inMeters(x, y + 32))[0]?.friction ?? 0) * 1000);
    }
  },
  names() {
    new Set(levelOf(0).shapes.map(shape => shape.group)).forEach(name => Buffer.from(name).forEach(answer));
  },
};
tasks[task]();
