# frozen_string_literal: true

module SketchrigHost
  # Works out the callbacks that one transaction's changes lead to.
  class Events
    # The ids that an entity refers to.
    Links = Struct.new(:parent, :definition, :material, :back_material)
    # As sim/host/src/calls/changes.rs describes it. `before` or `after` is nil where there was no entity.
    Change = Struct.new(:handle, :before, :after, :fields, :dictionaries, :entity)

    # For each class, its collection, the callbacks for one added and removed, and the method for one changed.
    COLLECTIONS = {
      ComponentDefinition: [:definitions, %i[onComponentAdded], %i[onComponentRemoved] * 2, :definition_changed],
      Material: [:materials, %i[onMaterialAdd], %i[onMaterialRemove], :material_changed],
      Layer: [:layers, %i[onLayerAdded], %i[onLayerRemoved], :layer_changed],
      LayerFolder: [:layers, %i[onLayerFolderAdded], %i[onLayerFolderRemoved], :folder_changed],
      Environment: [:environments, %i[onEnvironmentAdd], %i[onEnvironmentRemove], :environment_changed],
      Page: [:pages, %i[onElementAdded], %i[onElementRemoved], :page_changed]
    }.freeze

    # @param document [Document]
    # @param outcome [Symbol] :commit, :undo or :redo
    # @param erased [Hash{Integer => Sketchup::Entity}] the objects of those that are gone
    def initialize(document, outcome, erased)
      @document = document
      @outcome = outcome
      @erased = erased
      @events = []
      @summaries = {}
      @repainted = Hash.new(0)
    end

    # @param rows [Array<Array>] the members of each {Change}
    # @return [Array<Array>] subject, callback and arguments, in order
    def of(rows)
      changes = rows.map do |handle, *states, fields, dictionaries|
        Change.new(handle, *states.map { |ids| Links.new(*ids) if ids }, fields, dictionaries)
      end
      with_entities(changes.select { |change| matters?(change) }).each do |change|
        %i[tell_entity tell_entities tell_definitions tell_collection count_paint].each { |part| send(part, change) }
      end
      tell_of_paint
      @events + @summaries.keys
    end

    private

    # @param change [Change]
    # @return [Boolean] false for the vertices that Ruby has never seen, which are many
    def matters?(change)
      !%i[Vertex Curve ArcCurve].include?(class_name(change)) || !object(id(change)).nil?
    end

    # @param changes [Array<Change>]
    # @return [Array<Change>]
    def with_entities(changes)
      handles = changes.empty? ? [] : @document.call(:handles, changes.map { |change| id(change) })
      changes.zip(handles) do |change, live|
        change.entity = (@document.entity(live) if change.after) || (@erased[id(change)] ||= deleted(change))
      end
      changes
    end

    # @param change [Change]
    # @return [Sketchup::Entity]
    def deleted(change)
      entity = Sketchup.const_get(class_name(change)).__send__(:new, @document, id(change))
      entity.tap { entity.__send__(:mark_deleted) }
    end

    # A redo is reported to collections, but not to the entity's own observers. Nor is a scene's update.
    # @param change [Change]
    # @return [void]
    def tell_entity(change)
      return unless change.before
      return tell(change.entity, :onEraseEntity) unless change.after
      return if @outcome == :redo || (class_name(change) == :Page && change.dictionaries.empty?)

      [*dictionaries(change), change.entity].each { |it| tell(it, :onChangeEntity) }
    end

    # @param change [Change]
    # @return [void]
    def tell_entities(change)
      from, to = [change.before, change.after].map { |links| entities_of(links&.parent) }
      return [*dictionaries(change), change.entity].each { |it| tell(to, :onElementModified, it) } if from.equal?(to)

      tell(from, :onElementRemoved, id(change) + @document.id_offset)
      tell_once(from, :onEraseEntities) unless change.after
      tell(to, :onElementAdded, change.entity)
    end

    # @param change [Change]
    # @return [void]
    def tell_definitions(change)
      from, to = [change.before, change.after].map { |links| links&.definition }
      return if from == to

      tell(object(from), :onComponentInstanceRemoved, change.entity)
      tell(object(to), :onComponentInstanceAdded, change.entity)
    end

    # @param change [Change]
    # @return [void]
    def tell_collection(change)
      reader, added, removed, changed = COLLECTIONS[class_name(change)]
      return unless reader

      collection = @document.model.public_send(reader)
      callbacks = change.after ? added : removed
      callbacks = send(changed, change.fields) if change.before && change.after
      callbacks.each { |callback| tell(collection, callback, change.entity) }
      tell_once(collection, :onContentsModified) if reader == :pages && changes_list_of_pages?(change)
    end

    # @param fields [Array<Symbol>]
    # @return [Array<Symbol>] callbacks
    def definition_changed(fields)
      [*(:onComponentTypeChanged if fields.include?(:kind)),
       *(:onComponentPropertiesChanged if (fields & %i[name description]).any?)]
    end

    # @return [Array<Symbol>]
    def material_changed(_fields)
      @outcome == :commit ? %i[onMaterialChange] : %i[onMaterialUndoRedo]
    end

    # @param fields [Array<Symbol>]
    # @return [Array<Symbol>]
    def layer_changed(fields)
      [*(:onParentFolderChanged if fields.include?(:folder)), *(:onLayerChanged if (fields - %i[folder color]).any?)]
    end

    # @param fields [Array<Symbol>]
    # @return [Array<Symbol>]
    def folder_changed(fields)
      moved = fields.include?(:folder) ? %i[onLayerFolderRemoved onLayerFolderAdded] : []
      (fields - %i[folder]).any? ? [*moved, :onLayerFolderChanged] : moved
    end

    # @return [Array<Symbol>]
    def environment_changed(_fields)
      %i[onEnvironmentChange]
    end

    # @return [Array<Symbol>] none: observers are not told which page
    def page_changed(_fields)
      []
    end

    # @param change [Change]
    # @return [Boolean]
    def changes_list_of_pages?(change)
      !(change.before && change.after) || (change.fields & %i[name include_in_animation position]).any?
    end

    # @param change [Change]
    # @return [void]
    def count_paint(change)
      [[change.before, -1], [change.after, 1]].each do |links, step|
        [links.material, links.back_material].compact.each { |material| @repainted[material] += step } if links
      end
    end

    # @return [void]
    def tell_of_paint
      ids = @repainted.reject { |_, gained| gained.zero? }.keys
      return if ids.empty?

      materials = @document.entities(@document.call(:handles, ids).compact)
      materials.each { |material| tell(@document.model.materials, :onMaterialRefChange, material) }
    end

    # @param change [Change]
    # @return [Array<Sketchup::AttributeDictionary>] those that were there before, and have changed
    def dictionaries(change)
      change.entity.valid? ? change.dictionaries.filter_map { |name| change.entity.attribute_dictionary(name) } : []
    end

    # @param id [Integer, nil] of a definition or the model
    # @return [Sketchup::Entities, nil] nil if Ruby has never seen them, so that nobody observes them
    def entities_of(id)
      owner = object(id)
      owner.is_a?(Sketchup::Model) ? owner.entities : owner&.instance_variable_get(:@_entities)
    end

    # @param id [Integer, nil]
    # @return [Sketchup::Entity, Sketchup::Model, nil]
    def object(id)
      id && (@erased[id] || @document.known(id))
    end

    # @param change [Change]
    # @return [Integer]
    def id(change)
      change.handle >> Handle::CLASS_BITS
    end

    # @param change [Change]
    # @return [Symbol]
    def class_name(change)
      Handle::CLASSES[change.handle & ((1 << Handle::CLASS_BITS) - 1)]
    end

    # @param subject [Object, nil] also the callback's first argument
    # @param callback [Symbol]
    # @param arguments [Array]
    # @return [void]
    def tell(subject, callback, *arguments)
      @events << [subject, callback, subject, *arguments] if @document.observers.watching?(subject)
    end

    # Once for the transaction, after the other events.
    # @param subject [Object, nil]
    # @param callback [Symbol]
    # @return [void]
    def tell_once(subject, callback)
      @summaries[[subject, callback, subject]] = true if @document.observers.watching?(subject)
    end
  end
end
