# frozen_string_literal: true

module Sketchup
  # A scene: a camera and which tags and elements are shown.
  class Page < Entity
    USES = { camera: PAGE_USE_CAMERA, rendering_options: PAGE_USE_RENDERING_OPTIONS, style: PAGE_USE_RENDERING_OPTIONS,
             shadow_info: PAGE_USE_SHADOWINFO, axes: PAGE_USE_SKETCHCS, hidden: PAGE_USE_HIDDEN,
             hidden_layers: PAGE_USE_LAYER_VISIBILITY, section_planes: PAGE_USE_SECTION_PLANES,
             hidden_geometry: PAGE_USE_HIDDEN_GEOMETRY, hidden_objects: PAGE_USE_HIDDEN_OBJECTS }.freeze
    private_constant :USES

    stored :description, :string, ''
    stored :delay_time, :float, -1.0
    stored :transition_time, :float, -1.0
    stored :include_in_animation?, :boolean, true

    USES.each do |name, bit|
      define_method("use_#{name}?") { property('uses', 0).anybits?(bit) }
      define_method("use_#{name}=") { |on| store_property('uses', (property('uses', 0) & ~bit) | (on ? bit : 0)) }
    end

    # @return [String]
    def name
      property('name', +'')
    end

    # @param name [String] gets a number if another scene has it
    def name=(name)
      taken = (parent.to_a - [self]).map(&:name)
      name = Args.text(name)
      name = (Array.new(taken.size) { |index| "#{name} #{index + 1}" } - taken).first if taken.include?(name)
      store_property('name', name)
    end

    # @return [String]
    def label
      include_in_animation? ? name : "(#{name})"
    end

    # @return [Pages]
    def parent
      model.pages
    end

    # @return [Camera] changing it changes the scene
    def camera
      Camera.new.tap { |camera| camera.instance_variable_set(:@view, self) }
    end

    # @return [Array<Layer>, nil] the tags whose visibility differs from their default
    def layers
      return unless use_hidden_layers?

      model.layers.reject { |layer| hides?(layer) == layer.page_behavior.anybits?(LAYER_HIDDEN_BY_DEFAULT) }
    end

    # @return [Array<LayerFolder>, nil] the hidden ones
    def layer_folders
      hidden.grep(LayerFolder) if use_hidden_layers?
    end

    # @return [Array<Drawingelement>, nil]
    def hidden_entities
      hidden.grep(Drawingelement) if use_hidden?
    end

    # @param item [Layer, LayerFolder]
    # @param visible [Boolean]
    # @return [Page]
    def set_visibility(item, visible)
      tap { show(Args.typed(item, Layer, LayerFolder), visible) }
    end

    # @param element [Drawingelement]
    # @return [Boolean]
    def get_drawingelement_visibility(element)
      !hides?(Args.typed(element, Drawingelement))
    end

    # @param element [Drawingelement]
    # @param visible [Boolean]
    # @return [Boolean]
    def set_drawingelement_visibility(element, visible)
      show(Args.typed(element, Drawingelement), visible)
      true
    end

    # Takes over the model's present state.
    # @param flags [Integer]
    # @return [Boolean]
    def update(flags = PAGE_USE_ALL)
      flags = Coerce.integer(flags)
      document.step('Update Scene') do
        look(model.active_view.camera.__send__(:state)) if flags.anybits?(PAGE_USE_CAMERA) || !camera_state
        remember(switchable(flags))
        store_property('uses', property('uses', 0) | flags)
      end
      true
    end

    private

    # @return [Array, nil]
    def camera_state
      property('camera')
    end

    # @param state [Array]
    # @return [void]
    def look(state)
      store_property('camera', state)
    end

    # @return [Array<Entity>]
    def hidden
      ids = property('hidden', [])
      ids.empty? ? ids : model.find_entity_by_persistent_id(ids).compact
    end

    # @param item [Entity]
    # @return [Boolean]
    def hides?(item)
      property('hidden', []).include?(item.persistent_id)
    end

    # @param item [Entity]
    # @param visible [Boolean]
    # @return [void]
    def show(item, visible)
      return unless hides?(item) == (true & visible)

      store_property('hidden', property('hidden', []).public_send(visible ? :- : :|, [item.persistent_id]))
    end

    # @param items [Array<Entity>] the scene is to show them as they are now
    # @return [void]
    def remember(items)
      before = property('hidden', [])
      shown, concealed = items.partition(&:visible?).map { |some| some.map(&:persistent_id) }
      after = (before - shown) | concealed
      store_property('hidden', after) unless after == before
    end

    # @param flags [Integer]
    # @return [Array<Entity>] what a scene with these flags shows and hides
    def switchable(flags)
      tags = model.layers.to_a + document.entities(document.ask(:list, :folder))
      elements = flags.anybits?(PAGE_USE_HIDDEN) ? model.entities.to_a : []
      flags.anybits?(PAGE_USE_LAYER_VISIBILITY) ? tags + elements : elements
    end

    # @return [void]
    def apply_new_page_rules
      switchable(PAGE_USE_LAYER_VISIBILITY).each do |item|
        next show(item, item.visible? && item.visible_on_new_pages?) if item.is_a?(LayerFolder)

        show(item, true) if item.page_behavior.anybits?(LAYER_IS_VISIBLE_ON_NEW_PAGES)
        show(item, false) if item.page_behavior.anybits?(LAYER_IS_HIDDEN_ON_NEW_PAGES)
      end
    end

    # @return [void]
    def activate
      model.active_view.camera = camera if use_camera?
      concealed = ::Set.new(property('hidden', []))
      switchable(property('uses')).each do |item|
        visible = !concealed.include?(item.persistent_id)
        item.visible = visible unless item.visible? == visible
      end
    end
  end

  # The scenes of a model.
  class Pages < Entity
    include SketchrigHost::Part
    include SketchrigHost::Collection

    # @param key [Integer, String]
    # @return [Page, nil]
    def [](key)
      key.is_a?(String) ? find { |page| page.name == key } : items[Coerce.integer(key)]
    end

    # @param name [String, nil]
    # @param flags [Integer]
    # @param index [Integer]
    # @return [Page]
    def add(name = nil, flags = PAGE_USE_ALL, index = size)
      name = name.nil? || Args.text(name).empty? ? "Scene #{size + 1}" : name
      others = items
      document.step('Add Scene') do
        page = document.entity(document.change(:add_page))
        page.name = name
        page.update(flags)
        page.__send__(:apply_new_page_rules)
        arrange(others.insert(Coerce.integer(index).clamp(0, others.size), page))
        @_selected = page
      end
    end

    # @param page [Page]
    # @return [Boolean]
    def erase(page)
      document.change(:remove, Args.id(Args.typed(page, Page)))
      true
    end

    # @return [Page, nil]
    def selected_page
      @_selected&.valid? ? @_selected : first
    end

    # @param page [Page]
    def selected_page=(page)
      @_selected = Args.typed(page, Page)
      document.step('Scene') { page.__send__(:activate) }
    end

    private

    # @return [Array<Page>]
    def items
      document.entities(document.ask(:list, :page)).sort_by { |page| page.__send__(:property, 'place', Float::MAX) }
    end

    # @param pages [Array<Page>]
    # @return [void]
    def arrange(pages)
      pages.each_with_index do |page, place|
        page.__send__(:store_property, 'place', place) unless page.__send__(:property, 'place') == place
      end
    end
  end
end
