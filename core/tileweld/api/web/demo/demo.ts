import { Outline, Vector, World } from "../tileweld.js";

const zoom = 2;
const ballRadius = 4;
const gravity = 500; // px/s²

const canvas = document.querySelector("canvas")!;
const form = document.querySelector("form")!;
const status = document.querySelector("output")!;
const screen = canvas.getContext("2d")!;
const art = document.createElement("canvas");

const outlines = new Map<number, Outline>();
const sheet = new Image();
const balls: { at: Vector; speed: Vector }[] = [];

const along = (from: Vector, way: Vector, share: number): Vector => ({ x: from.x + way.x * share, y: from.y + way.y * share });

/** The level is small, so all of it is drawn again. A large one would draw only what `update` lists as redrawn. */
function drawArt(world: World): void {
  const context = art.getContext("2d")!;
  context.clearRect(0, 0, art.width, art.height);
  world.layers().forEach(({ width, height, isValue }, layer) => {
    for (const drawn of isValue ? [] : world.tilesIn({ layer, first: { x: 0, y: 0 }, last: { x: width, y: height } })) {
      const { imagePart } = world.tileInfo(layer, drawn.tile);
      const size = imagePart.bottomRight.x - imagePart.topLeft.x;
      const [flipX, flipY] = [(drawn.tile >>> 31) & 1, (drawn.tile >>> 30) & 1];
      context.setTransform(1 - 2 * flipX, 0, 0, 1 - 2 * flipY, drawn.topLeft.x + flipX * size, drawn.topLeft.y + flipY * size);
      context.globalAlpha = drawn.opacity;
      context.drawImage(sheet, imagePart.topLeft.x, imagePart.topLeft.y, size, size, 0, 0, size, size);
    }
  });
  context.resetTransform();
}

function update(world: World): void {
  const start = performance.now();
  const { removed, added } = world.update();
  const milliseconds = performance.now() - start;
  removed.forEach((id) => outlines.delete(id));
  added.forEach((outline) => outlines.set(outline.id, outline));
  if (removed.length + added.length > 0) {
    status.value = `${outlines.size} outlines. The last update removed ${removed.length} and added ${added.length}, in ${milliseconds.toFixed(1)} ms.`;
    drawArt(world);
  }
}

function useTool(world: World, at: Vector): void {
  const tool = new FormData(form).get("tool");
  if (tool === "ball") {
    if (!world.hitsCircle(at, ballRadius)) {
      balls.push({ at, speed: { x: 120 * (Math.random() - 0.5), y: 0 } });
    }
    return;
  }
  world.layers().forEach(({ name, isValue, width, height }, layer) => {
    const cell = world.cellAt(layer, at);
    if (isValue && cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height) {
      world.setTile(layer, cell, tool === "fill" && name === "rock" ? 1 : 0);
    }
  });
  update(world);
}

function moveBalls(world: World, seconds: number): void {
  for (const ball of balls) {
    ball.speed.y += gravity * seconds;
    // What is left of a step after a bounce goes on along the surface.
    for (let left = seconds, bounces = 0; left > 0 && bounces < 3; ++bounces) {
      const contact = world.castCircle(ballRadius, ball.at, along(ball.at, ball.speed, left));
      const used = contact ? contact.distance / Math.hypot(ball.speed.x, ball.speed.y) : left;
      ball.at = along(ball.at, ball.speed, used);
      left -= used;
      if (contact) {
        ball.at = along(ball.at, contact.normal, contact.depth);
        const inwards = ball.speed.x * contact.normal.x + ball.speed.y * contact.normal.y;
        ball.speed = along(ball.speed, contact.normal, -1.6 * inwards);
      }
    }
  }
  balls.splice(0, balls.length, ...balls.filter(({ at }) => at.y < art.height + ballRadius && !world.hitsPoint(at)));
}

function draw(): void {
  screen.setTransform(zoom, 0, 0, zoom, 0, 0);
  screen.imageSmoothingEnabled = false;
  screen.clearRect(0, 0, art.width, art.height);
  screen.drawImage(art, 0, 0);
  for (const { points, kind, isSensor } of new FormData(form).has("outlines") ? outlines.values() : []) {
    screen.strokeStyle = isSensor ? "#7be0a0" : kind === "oneWay" ? "#ffd166" : "#4cc9ff";
    screen.beginPath();
    points.forEach(({ x, y }) => screen.lineTo(x, y));
    screen.stroke();
  }
  screen.fillStyle = "#ff7a59";
  for (const { at } of balls) {
    screen.beginPath();
    screen.arc(at.x, at.y, ballRadius, 0, 2 * Math.PI);
    screen.fill();
  }
}

async function start(): Promise<void> {
  const world = await World.load(await (await fetch("level.tileweld")).arrayBuffer());
  sheet.src = "moss.png";
  await sheet.decode();

  const size = world.bounds().bottomRight;
  [art.width, art.height, canvas.width, canvas.height] = [size.x, size.y, size.x * zoom, size.y * zoom];
  update(world);
  canvas.onpointerdown = canvas.onpointermove = (event) => {
    if (event.buttons === 1) {
      const scale = size.x / canvas.clientWidth;
      useTool(world, { x: event.offsetX * scale, y: event.offsetY * scale });
    }
  };
  let last = performance.now();
  requestAnimationFrame(function frame(now: number): void {
    moveBalls(world, Math.min(now - last, 50) / 1000);
    last = now;
    draw();
    requestAnimationFrame(frame);
  });
}

start().catch((error: unknown) => (status.value = String(error)));
