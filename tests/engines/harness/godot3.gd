# Runs the manual's snippet in Godot 3. The test writes snippet.gd, the levels and their queries.
extends SceneTree

const ALL_LAYERS: int = 0xFFFFF

var host: Node2D = load("res://snippet.gd").new()
var level: Node = null
var index: int = 0
var ticks: int = 0


func _initialize() -> void:
	root.add_child(host)


# The physics server takes a tick to see new shapes, and another to forget old ones.
func _iteration(_delta: float) -> bool:
	ticks += 1
	var path: String = "res://level%d.tscn" % index
	if ticks % 3 == 1:
		if File.new().file_exists(path):
			level = host.add_collision(path)
		else:
			quit(0)
	elif ticks % 3 == 0 and level != null:
		call(OS.get_cmdline_args()[-1])
		level.free()
		level = null
		index += 1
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


# Moves a 12 px box under gravity for each line of throws.txt, and answers with where it is after four seconds.
func throws() -> void:
	for row in rows_of("res://throws.txt"):
		var body: KinematicBody2D = KinematicBody2D.new()
		var box: CollisionShape2D = CollisionShape2D.new()
		box.shape = RectangleShape2D.new()
		box.shape.extents = Vector2(6, 6)
		body.add_child(box)
		body.collision_mask = ALL_LAYERS
		body.position = Vector2(row[1], row[2])
		host.add_child(body)
		var velocity: Vector2 = Vector2(row[3], row[4])
		for _step in range(240):
			velocity = body.move_and_slide(velocity + Vector2(0, 16))
		print("answer ", round(body.position.x), "\nanswer ", round(body.position.y))
		body.free()


func names() -> void:
	for body in level.get_children():
		for byte in body.get_groups()[0].to_utf8():
			print("answer ", byte)
