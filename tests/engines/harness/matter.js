// Runs one of the manual's snippets in Phaser's Matter or in Matter.js. The test writes snippet.js, the
// levels and their queries. Usage: node matter.js NODE_MODULES phaser|matter TASK
"use strict";
const fs = require("fs");
const path = require("path");

const [modules, engine, task] = process.argv.slice(2);
// Phaser as a whole needs a browser, but its physics does not.
const phaserPhysics = path.join(modules, "phaser/src/physics/matter-js");
const Matter = require(engine === "phaser" ? path.join(phaserPhysics, "CustomMain") : path.join(modules, "matter-js"));
const addCollision = new Function("Matter", fs.readFileSync("snippet.js", "utf8") + "; return addCollision;")(Matter);

/** @param {number} value */
const answer = value => fs.writeSync(1, `answer ${Math.round(value)}\n`);

/** @param {string} file @returns {number[][]} */
const rowsOf = file => fs.readFileSync(file, "utf8").split("\n").filter(Boolean).map(line => line.split(" ").map(Number));

/** @param {number} index @returns {Matter.Engine} */
function load(index) {
  const level = JSON.parse(fs.readFileSync(`level${index}.json`, "utf8"));
  const physics = Matter.Engine.create();
  physics.world = physics.world || Matter.Composite.create();
  if (engine === "phaser") {
    const parser = require(path.join(phaserPhysics, "PhysicsEditorParser"));
    const scene = {matter: {body: Matter.Body, add: {fromPhysicsEditor: parser.parseBody.bind(parser)}}};
    Matter.Composite.add(physics.world, addCollision(scene, level));
  } else {
    addCollision(physics.world, level);
  }
  return physics;
}

/** @type {Object<string, function(): void>} */
const tasks = {
  queries() {
    for (let index = 0; fs.existsSync(`level${index}.json`); ++index) {
      const bodies = Matter.Composite.allBodies(load(index).world);
      for (const [x, y] of rowsOf(`level${index}.txt`)) {
        answer(Matter.Query.point(bodies, {x, y}).reduce((mask, body) => mask | body.collisionFilter.category, 0));
      }
    }
  },
  throws() {
    for (const [index, x, y, speedX, speedY] of rowsOf("throws.txt")) {
      const physics = load(index);
      const box = Matter.Bodies.rectangle(x, y, 12, 12, {inertia: Infinity});
      Matter.Body.setVelocity(box, {x: speedX / 60, y: speedY / 60});
      Matter.Composite.add(physics.world, box);
      for (let step = 0; step < 240; ++step) {
        Matter.Engine.update(physics, 1000 / 60);
      }
      answer(box.position.x);
      answer(box.position.y);
    }
  },
  slides() {
    for (const [index, x, y, speed, steps] of rowsOf("slides.txt")) {
      const physics = load(index);
      physics.gravity.y = 0.64;
      const box = Matter.Bodies.rectangle(x, y, 22.4, 28.8, {inertia: Infinity, friction: 0, frictionAir: 0});
      Matter.Composite.add(physics.world, box);
      let slowest = Math.abs(speed);
      for (let step = 0; step < steps; ++step) {
        Matter.Body.setVelocity(box, {x: speed / 60, y: box.velocity.y});
        Matter.Engine.update(physics, 1000 / 60);
        slowest = Math.min(slowest, box.velocity.x * 60 * Math.sign(speed));
      }
      answer(slowest);
      answer(box.position.y);
    }
  },
  probes() {
    const bodies = Matter.Composite.allBodies(load(0).world);
    const {materials} = JSON.parse(fs.readFileSync("level0.json", "utf8")).solid;
    for (const [x, y] of rowsOf("probes.txt")) {
      answer(Matter.Query.point(bodies, {x, y}).reduce((sum, body) => sum + body.objectId, 0));
      const isUnder = (/** @type {number[]} */ ends) => ends.some((from, i) => i % 4 === 0 && from < x && x < ends[i + 2]);
      answer((materials.find(material => isUnder(material.segments))?.friction ?? 0) * 1000);
    }
  },
  names() {
    for (const label of new Set(Matter.Composite.allBodies(load(0).world).map(body => body.label))) {
      Buffer.from(label).forEach(answer);
    }
  },
};
tasks[task]();
