-- For the example, the tests and the benchmark.
function love.conf(settings)
    settings.window.title = "mote"
    settings.modules.audio = false
    settings.modules.sound = false
end
