# The fountain, as near as Godot's CPUParticles2D has it. Prints the nanoseconds a particle that it adds to a frame.
extends SceneTree

const COUNT = 10000
const FRAMES = 200

var samples = []
var medians = []
var last = 0


func add_fountain():
	var colors = Gradient.new()
	colors.set_color(0, Color(0.9, 0.6, 0.2, 0.9))
	colors.set_color(1, Color(0.2, 0.2, 0.8, 0.1))
	var sizes = Curve.new()
	sizes.add_point(Vector2(0, 1))
	sizes.add_point(Vector2(1, 0.25))

	var fountain = CPUParticles2D.new()
	fountain.amount = COUNT
	fountain.lifetime = 2
	fountain.preprocess = 2
	fountain.direction = Vector2(0, -1)
	fountain.spread = 30
	fountain.gravity = Vector2(0, 200)
	fountain.initial_velocity = 250
	fountain.initial_velocity_random = 0.4
	fountain.angle = 360
	fountain.angle_random = 1
	fountain.angular_velocity = 180
	fountain.scale_amount = 16
	fountain.scale_amount_random = 0.25
	fountain.scale_amount_curve = sizes
	fountain.color_ramp = colors
	fountain.position = Vector2(400, 400)
	root.add_child(fountain)


# Times an empty scene first, then the fountain.
func _idle(_delta):
	var now = OS.get_ticks_usec()
	samples.append(now - last)
	last = now
	if samples.size() < FRAMES:
		return false
	samples.sort()
	medians.append(samples[FRAMES / 2])
	samples.clear()
	if medians.size() == 1:
		add_fountain()
		return false
	print("ns_per_particle %.2f" % ((medians[1] - medians[0]) * 1000.0 / COUNT))
	quit()
	return true
