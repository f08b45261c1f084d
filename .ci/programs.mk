# Compiles the optimized programs on Linux. The Makefile asks it for `interfaces`, and then for a program.
#
# The package manager starts a module only when all that it imports is fully compiled, and Glossa's modules
# form a chain, so it keeps one core busy. Here each module's interface is emitted first, which takes seconds,
# and then all the modules are optimized side by side. Nothing lists them: a module is a folder of Sources, and
# it depends on what it imports.

OUT := .build/programs
JOBS ?= 2
SWIFT_FLAGS ?=

folder = $(if $(filter Throughput,$1),Tests/Benchmarks,Sources)/$1
sources = $(sort $(shell find $(call folder,$1) -name '*.$2'))
imports = $(filter $(notdir $(wildcard Sources/*)),$(shell \
  grep -rhoE --include '*.swift' '^[@_a-z ]*import [A-Za-z]+' $(call folder,$1) | sed 's/.* //' | sort -u))

SWIFT_MODULES := $(notdir $(wildcard Sources/Glossa*)) Throughput
C_MODULES := $(patsubst Sources/%/include,%,$(wildcard Sources/*/include))
$(foreach module,$(SWIFT_MODULES),$(eval IMPORTS_$(module) := $(call imports,$(module))))
# A module and all that it needs.
closure = $(sort $1 $(foreach module,$(IMPORTS_$1),$(call closure,$(module))))

HEADERS := $(shell find Sources -name '*.h' -not -path 'Sources/GlossaC/*')
MODULE_MAPS := $(wildcard Sources/*/module.modulemap) $(C_MODULES:%=$(OUT)/%.modulemap)
SWIFTC = swiftc -module-name $* -package-name glossa -swift-version 6 -whole-module-optimization \
  $(if $(wildcard $(call folder,$*)/main.swift),,-parse-as-library) -static-stdlib -I $(OUT) \
  -module-cache-path $(OUT)/cache $(MODULE_MAPS:%=-Xcc -fmodule-map-file=%) $(OPTIMIZATION) \
  $(filter-out -Xswiftc,$(SWIFT_FLAGS)) $(filter %.swift,$^)

# Four fifths of a build is the optimizer's work, and less of it is asked for where no loop is hot.
OPTIMIZATION = $(if $(filter $*,GlossaC GlossaCLI GlossaExport GlossaImporters GlossaPretrained),-Osize,-O)

# Static linking makes a program start sooner, and run where there is no Swift. The linker takes a library from
# the first folder that has it, and $(OUT)/static has only static ones. lld does not warn of calls in parts of
# Foundation that Glossa never runs.
STATIC_LIBRARIES := openblas-pthread/libopenblas.a libz.a libyaml.a libevent.a libstdc++.a
LINK = swiftc -static-stdlib $(if $(shell command -v ld.lld),-use-ld=lld) -Xlinker --gc-sections \
  $$(cat $(filter %.objects,$^)) -lopenblas -o $@
# The largest go first, so that no core is left with one at the end.
objects = $(patsubst %,$(OUT)/%.objects,$(notdir $(shell du -sk --apparent-size \
  $(foreach module,$(filter $(SWIFT_MODULES) $(C_MODULES),$(call closure,$1)),$(call folder,$(module))) \
  | sort -rn | cut -f 2)))

.PHONY: interfaces FORCE
.SILENT:
.DELETE_ON_ERROR:
.SECONDEXPANSION:

# The C modules keep the second core busy meanwhile.
interfaces: $(patsubst %,$(OUT)/%.swiftmodule,$(filter-out GlossaC GlossaCLI Throughput,$(SWIFT_MODULES))) \
  $(C_MODULES:%=$(OUT)/%.objects)

# Sources/CKernels/blas_launch.c says why a function is wrapped.
SELF_CONTAINED = -L $(OUT)/static -Xlinker --wrap=openblas_num_threads_env

$(OUT)/glossa: $(call objects,GlossaCLI) | $(OUT)/static
	$(LINK) $(SELF_CONTAINED)

# Only what the header declares is exported, so the Swift runtime and OpenBLAS inside it meet no other copy. The library
# is never unloaded, since its idle threads outlive any call.
$(OUT)/libglossa.so: $(call objects,GlossaC) $(OUT)/exports.map | $(OUT)/static
	$(LINK) $(SELF_CONTAINED) -emit-library -no-toolchain-stdlib-rpath -Xlinker -soname=libglossa.so.1 \
	  -Xlinker --version-script=$(OUT)/exports.map -Xlinker --no-undefined -Xlinker -z -Xlinker nodelete

$(OUT)/exports.map: Sources/GlossaC/glossa.h
	echo "{ global: $$(grep -oE 'glossa_[a-z_]+\(' $< | tr '(\n' '; ') local: *; };" > $@

$(OUT)/Throughput: $(call objects,Throughput) | $(OUT)/static
	$(LINK) -L $(OUT)/static

# Loads the system's libraries when it starts, as an app does, for Tests/Checks/check_openblas.py.
$(OUT)/glossa-dynamic: $(call objects,GlossaCLI)
	$(LINK)

# The folders are listed too, since removing a file changes nothing else.
INPUTS = $$(call sources,$$*,swift) $$(shell find $$(call folder,$$*) -type d) $(HEADERS) $(MODULE_MAPS) \
  $(OUT)/toolchain $$(addprefix $(OUT)/,$$(addsuffix .swiftmodule,$$(filter $(SWIFT_MODULES),$$(IMPORTS_$$*))))

$(SWIFT_MODULES:%=$(OUT)/%.swiftmodule): $(OUT)/%.swiftmodule: $(INPUTS)
	$(SWIFTC) -emit-module -Xfrontend -experimental-skip-non-inlinable-function-bodies-without-types -o $@
	touch $@

# A module's `.objects` file lists its object files. With threads, the compiler writes one for each source file,
# where a map tells it to. Each would ask for OpenBLAS again, and the linker would read it hundreds of times.
$(SWIFT_MODULES:%=$(OUT)/%.objects): $(OUT)/%.objects: $(INPUTS)
	echo "Compiling $*"
	rm -rf $(OUT)/$*.build && mkdir $(OUT)/$*.build
	echo '{$(foreach file,$(filter %.swift,$^),"$(file)": {"object": "$(OUT)/$*.build/$(notdir $(file)).o"},) "": {}}' \
	  > $(OUT)/$*.build/map.json
	$(SWIFTC) -c -num-threads $(JOBS) -output-file-map $(OUT)/$*.build/map.json \
	  -Xfrontend -disable-autolink-library -Xfrontend openblas
	ls $(OUT)/$*.build/*.o > $@

# What Tests/Checks/check_int32.py reads: the code with its constants folded, and their places.
$(SWIFT_MODULES:%=$(OUT)/%.sil): $(OUT)/%.sil: $(INPUTS)
	$(SWIFTC) -Onone -emit-sil -Xllvm -sil-print-debuginfo -o $@

$(C_MODULES:%=$(OUT)/%.objects): $(OUT)/%.objects: $$(shell find Sources/$$*) $(OUT)/toolchain
	echo "Compiling $*"
	clang -O2 -fPIC $(addprefix -I,$(shell find Sources/$* -type d)) -r -nostdlib $(filter %.c,$^) -o $(OUT)/$*.o
	ls $(OUT)/$*.o > $@

$(C_MODULES:%=$(OUT)/%.modulemap): $(OUT)/%.modulemap: | $(OUT)/toolchain
	echo 'module $* { umbrella header "../../Sources/$*/include/$*.h" export * }' > $@

$(OUT)/static:
	mkdir -p $@
	for name in $(STATIC_LIBRARIES); do \
	  path=$$(clang -print-file-name=$$name); [ ! -f "$$path" ] || ln -sf "$$path" $@/; \
	done

# Changes only with the compiler, the flags or these rules, and then everything is compiled again.
$(OUT)/toolchain: FORCE
	mkdir -p $(@D)
	{ swiftc --version 2>&1; echo '$(SWIFT_FLAGS)'; cat $(MAKEFILE_LIST); } > $@.new
	cmp -s $@.new $@ || cp $@.new $@
