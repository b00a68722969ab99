# Runs the manual's snippet in Godot 3. The test writes snippet.gd, the levels and their queries.
extends SceneTree

const ALL_LAYERS: int = 0xFFFFF

var host: Node2D = load("res://snippet.gd").new()
var level: Node = null
var index: int = 0
var ticks: int = 0
var sliders: Array = []


func _initialize() -> void:
	root.add_child(host)


# The physics server takes a tick to see new shapes, and another to forget old ones.
func _iteration(_delta: float) -> bool:
	if not sliders.empty() and keep_sliding():
		return false
	ticks += 1
	if ticks % 3 == 1:
		if level != null:
			level.free()
			level = null
			index += 1
		var path: String = "res://level%d.tscn" % index
		if File.new().file_exists(path):
			level = host.add_collision(path)
		else:
			quit(0)
	elif ticks % 3 == 0 and level != null:
		call(OS.get_cmdline_args()[-1])
	return false


func rows_of(path: String) -> Array:
	var file: File = File.new()
	var rows: Array = []
	if file.open(path, File.READ) == OK:
		for line in file.get_as_text().split("\n", false):
			rows.append(line.split_floats(" "))
	return rows


func queries() -> void:
	var space: Physics2DDirectSpaceState = root.world_2d.direct_space_state
	for row in rows_of("res://level%d.txt" % index):
		var layers: int = 0
		for hit in space.intersect_point(Vector2(row[0], row[1]), 32, [], ALL_LAYERS, true, true):
			layers |= hit.collider.collision_layer
		print("answer ", layers)


func add_box(body: PhysicsBody2D, row: Array, size: Vector2) -> PhysicsBody2D:
	var box: CollisionShape2D = CollisionShape2D.new()
	box.shape = RectangleShape2D.new()
	box.shape.extents = size / 2
	body.add_child(box)
	body.collision_layer = 0
	body.collision_mask = ALL_LAYERS
	body.position = Vector2(row[1], row[2])
	host.add_child(body)
	return body


func throws() -> void:
	for row in rows_of("res://throws.txt"):
		var body: KinematicBody2D = add_box(KinematicBody2D.new(), row, Vector2(12, 12))
		var velocity: Vector2 = Vector2(row[3], row[4])
		for _step in range(240):
			velocity = body.move_and_slide(velocity + Vector2(0, 16))
		print("answer ", round(body.position.x), "\nanswer ", round(body.position.y))
		body.free()


# A level's boxes all slide at once, through each other.
func slides() -> void:
	Physics2DServer.area_set_param(root.world_2d.space, Physics2DServer.AREA_PARAM_GRAVITY, 640)
	for row in rows_of("res://slides.txt"):
		if row[0] == index:
			var body: RigidBody2D = add_box(RigidBody2D.new(), row, Vector2(22.4, 28.8))
			body.mode = RigidBody2D.MODE_CHARACTER
			body.linear_damp = 0
			body.physics_material_override = PhysicsMaterial.new()
			body.physics_material_override.friction = 0
			body.linear_velocity.x = row[3]
			sliders.append({body = body, speed = row[3], steps = row[4], slowest = abs(row[3])})


func keep_sliding() -> bool:
	var is_any_left: bool = false
	for slider in sliders:
		if slider.steps > 0:
			is_any_left = true
			slider.steps -= 1
			slider.slowest = min(slider.slowest, slider.body.linear_velocity.x * sign(slider.speed))
			slider.body.linear_velocity.x = slider.speed if slider.steps > 0 else 0
	if not is_any_left:
		for slider in sliders:
			print("answer ", round(slider.slowest), "\nanswer ", round(slider.body.position.y))
			slider.body.free()
		sliders = []
	return is_any_left


func probes() -> void:
	var space: Physics2DDirectSpaceState = root.world_2d.direct_space_state
	for row in rows_of("res://probes.txt"):
		var point: Vector2 = Vector2(row[0], row[1])
		var id: int = 0
		for hit in space.intersect_point(point, 32, [], ALL_LAYERS, true, true):
			id += hit.collider.get_meta("id")
		var ground: Dictionary = space.intersect_ray(point, point + Vector2(0, 32))
		var material: Dictionary = host.material_at(ground.collider, ground.position) if ground else {}
		print("answer ", id, "\nanswer ", round(material.get("friction", 0) * 1000))


func names() -> void:
	for body in level.get_children():
		for group in body.get_groups():
			for byte in group.to_utf8():
				print("answer ", byte)
