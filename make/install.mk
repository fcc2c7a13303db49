# install, install-libraries, uninstall and dist.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
DIST_FILES = $(wildcard .ci .clang-format .clang-tidy .flake8 .gitignore CMakeLists.txt LICENSE Makefile *.md vcpkg.json \
	assets docs examples include make packaging ports shaders src tests tools)

# Paths are quoted whole, as a prefix may have spaces in it.
in_prefix = "$(DESTDIR)$(PREFIX)/$(1)"
in_libdir = "$(DESTDIR)$(LIBDIR)/$(1)"
sed_text = $(subst |,\|,$(subst &,\&,$(1)))
fill_in = sed -e 's|@PREFIX@|$(call sed_text,$(PREFIX))|' -e 's|@LIBDIR@|$(call sed_text,$(LIBDIR))|' \
	-e 's|@VERSION@|$(VERSION)|' -e 's|@MAJOR@|$(MAJOR)|' -e 's|@PACKAGES@|$(LIBRARY_PACKAGES)|' \
	packaging/$(1).in >$(2) && chmod 644 $(2)

.PHONY: install install-libraries uninstall dist
install: install-libraries $(BUILD)/mote $(BUILD)/mote.1
	install -d $(call in_prefix,bin) $(call in_prefix,share/man/man1)
	install -m 755 $(BUILD)/mote $(call in_prefix,bin)
	install -m 644 $(BUILD)/mote.1 $(call in_prefix,share/man/man1)
	cd assets && find . -type d -exec install -d $(call in_prefix,share/mote/{}) \; \
		-o -type f -exec install -m 644 {} $(call in_prefix,share/mote/{}) \;

install-libraries: $(LIBRARIES:%=install/%)
	install -d $(call in_prefix,include/mote) $(call in_libdir,cmake/mote)
	install -m 644 include/mote/*.h $(call in_prefix,include/mote)
	@$(call fill_in,mote-config.cmake,$(call in_libdir,cmake/mote/mote-config.cmake))
	@$(call fill_in,mote-config-version.cmake,$(call in_libdir,cmake/mote/mote-config-version.cmake))

install/%: libraries
	install -d $(call in_libdir,pkgconfig)
	install -m 644 $(BUILD)/lib$*.a $(call in_libdir,)
ifneq ($(SHARED_LIBRARIES),)
	install -m 755 $(BUILD)/lib$*.so $(call in_libdir,lib$*.so.$(VERSION))
	ln -sf lib$*.so.$(VERSION) $(call in_libdir,lib$*.so.$(MAJOR))
	ln -sf lib$*.so.$(MAJOR) $(call in_libdir,lib$*.so)
endif
	@$(call fill_in,$*.pc,$(call in_libdir,pkgconfig/$*.pc))

# Only what was installed goes: a user's own effects in share/mote stay.
uninstall:
	$(RM) $(call in_prefix,bin/mote) $(call in_prefix,share/man/man1/mote.1)
	@$(RM) $(foreach header,$(wildcard include/mote/*.h),$(call in_prefix,$(header)))
	@$(RM) $(foreach name,mote mote_sdl mote_sdl3,$(call in_libdir,pkgconfig/$(name).pc) \
		$(foreach suffix,a so so.$(MAJOR) so.$(VERSION),$(call in_libdir,lib$(name).$(suffix))))
	$(RM) $(call in_libdir,cmake/mote/mote-config.cmake) $(call in_libdir,cmake/mote/mote-config-version.cmake)
	cd assets && find . -type f -exec $(RM) $(call in_prefix,share/mote/{}) \;
	@find $(call in_prefix,share/mote) $(call in_prefix,include/mote) $(call in_libdir,cmake/mote) \
		-type d -empty -delete 2>/dev/null || true

dist:
	$(RM) -r $(BUILD)/mote-$(VERSION)
	mkdir -p $(BUILD)/mote-$(VERSION)
	cp -R $(DIST_FILES) $(BUILD)/mote-$(VERSION)
	tar -C $(BUILD) --exclude __pycache__ -czf $(BUILD)/mote-$(VERSION).tar.gz mote-$(VERSION)
	$(RM) -r $(BUILD)/mote-$(VERSION)
