# Builds every sample in out/. Each depfile lists what its model was made from, so only what has changed is built again.
SPLINECAST ?= splinecast
SIZE ?= 1280x720
SCENES = mountain-road race-track park-circuit village roller-coaster garden-wall hill-fence

all: $(SCENES:%=out/%.glb) out/flight.glb

out/flight.glb: flight.json
	$(SPLINECAST) animate $< -o $@ --depfile out/flight.d

out/%.glb out/%.png: %.json
	$(SPLINECAST) build $< -o out/$*.glb -o out/$*.png --size $(SIZE) --depfile out/$*.d

clean:
	rm -rf out

.PHONY: all clean

-include $(wildcard out/*.d)
