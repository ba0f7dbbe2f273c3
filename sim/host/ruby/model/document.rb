# frozen_string_literal: true

module SketchrigHost
  # Ruby's side of one open model: the Ruby object of each entity, and what has been read so far.
  # Every reply names the entities that changed, so the rest of the cache stays good.
  class Document
    READ_AHEAD_MAX = 2048
    # More would only make the reply that names them take memory.
    PENDING_MAX = 16_384
    SELECTION = %i[selection].freeze
    SELECTED = %i[selected].freeze

    # Takes the document's place in the object of an erased entity.
    class Gone < BasicObject
      # @param typename [String]
      def initialize(typename)
        @typename = typename
      end

      # @return [false]
      def open?
        false
      end

      # @return [void]
      def method_missing(*) # rubocop:disable Style/MissingRespondToMissing
        ::Kernel.raise ::TypeError, "reference to deleted #{@typename}"
      end
    end

    class << self
      # @return [Document]
      def current
        @current ||= new
      end

      # Closes the current document, after the command that puts another model in its place.
      # @param command [Array]
      # @return [void]
      def replace(*command)
        current.announce_close
        current.call(*command) unless command.empty?
        closed = @current
        @current = new(closed.close)
      end
    end

    # @return [Hash{Integer => Array}] each entity's fields, read on demand
    attr_reader :records
    # @return [Hash{Integer => Hash}] each entity's attribute dictionaries, read on demand
    attr_reader :attributes
    # @return [Hash{Integer => Array<Float>, nil}] each entity's corners, read on demand
    attr_reader :bounds
    # @return [Observers]
    attr_reader :observers
    # @return [String, nil] the name of the open operation
    attr_accessor :operation
    # @return [Boolean] whether an EntitiesBuilder is at work
    attr_accessor :building
    # @return [Boolean] whether anything has been exploded, which renews persistent ids
    attr_accessor :exploded
    # What has just been made and has nothing in or beside it, so that the outcome of the next edit is certain.
    # @return [Sketchup::Group, Sketchup::Face, nil] until the next edit or question
    attr_writer :solitary

    # @param reused [Sketchup::Model, nil] the object of the model before, which is to stand for this one
    def initialize(reused = nil)
      @link = SketchrigHost.link
      @entities = EntityObjects.new(self)
      @records, @attributes, @bounds = %i[records attributes bounds].map { |facet| cache_of(facet) }
      @answers = {}
      @pending = []
      @assigned = []
      @misses = 0
      @solitary = @unread = nil
      @observers = Observers.new(self)
      @link.post([:keep_scenes_outside_undo]) unless SketchrigHost.since?(26)
      reuse(reused) if reused
    end

    # @return [true]
    def open?
      true
    end

    # @return [Sketchup::Group, Sketchup::Face, nil] nil while an observer may edit at any call
    def solitary
      @solitary unless @observers.watching
    end

    # @return [Sketchup::Model]
    def model
      @model ||= begin
        root, @id_offset, from_file, layout = call(:root)
        @persistent_ids = (cache_of(:persistent_ids) if from_file)
        layout.each { |name, value| Handle.const_set(name, value) } unless Handle.const_defined?(:CLASSES)
        entity(root)
      end
    end

    # @param id [Integer]
    # @return [Integer] the same, unless a .skp file gave the entities others
    def persistent_id(id)
      SketchrigHost.assume('explode-renews-ids') if @exploded
      @persistent_ids ? @persistent_ids[id] : settled(id)
    end

    # @param numbers [Array<Integer>]
    # @return [Array<Sketchup::Entity, nil>]
    def with_persistent_ids(numbers)
      found = numbers.map { |number| @entities[number] unless @persistent_ids || @entities[number].equal?(@model) }
      return found if found.all?

      call(:with_persistent_ids, numbers.map { |number| number.clamp(0, 1 << 62) }).map { |handle| entity(handle) }
    end

    # An entityID is new each time a file is opened.
    # @return [Integer] what is added to an entity's id to give it
    def id_offset
      model && @id_offset
    end

    # @param handle [Integer, nil] an entity's id and, in its low bits, its class
    # @return [Sketchup::Entity, nil]
    def entity(handle)
      handle && @entities.of(handle)
    end

    # @param handles [Array<Integer>]
    # @return [Array<Sketchup::Entity>]
    def entities(handles)
      handles.map { |handle| @entities.of(handle) }
    end

    # @param id [Integer]
    # @return [Sketchup::Entity, nil] the object, if Ruby has ever been given it
    def known(id)
      @entities[id]
    end

    # @param command [Array]
    # @return [Object] the answer
    def call(*command)
      exchange(command)
    end

    # A question whose answer holds until the next change.
    # @param question [Array]
    # @return [Object]
    def ask(*question)
      @answers.fetch(question) { @answers[question] = call(*question) }
    end

    # @param listing [Array] which list
    # @param place [Integer]
    # @param count [Integer] 0, or the same each time
    # @return [Array(Integer, Array<Integer>)] the length of the list, and its handles from that place on
    def list_part(listing, place, count)
      (@answers[listing] ||= {})[place + count] ||= call(:list_part, place, count, *listing)
    end

    # A command that may create, move or erase entities.
    # @param command [Array]
    # @return [Object]
    def change(*command)
      forget_answers
      exchange(command)
    end

    # As {#change}, for a command that draws through points and answers with an entity.
    # @param name [String]
    # @param definition [Integer]
    # @param points [Array<Geom::Point3d>]
    # @return [Sketchup::Entity, nil]
    def draw(name, definition, points)
      frame = Link.packed(name, definition, points)
      forget_answers
      entity(exchange(frame))
    end

    # A command that cannot fail, and whose effect the caller has already put in the cache.
    # @param command [Array]
    # @return [void]
    def post(*command)
      @operation || !@observers.watching ? @link.post(command) : call(*command)
    end

    # Posts a change to one field of an entity.
    # @param id [Integer]
    # @param field [Symbol]
    # @param value [Object]
    # @return [void]
    def store(id, field, value)
      @misses = 0
      @records.delete(id)
      forget_selection
      post(:set, id, field, value)
    end

    # Posts a builder's face, which may share edges with others.
    # @param definition [Integer]
    # @param corners [String]
    # @return [Sketchup::Face]
    def post_built_face(definition, corners)
      restart_pending_ids if @pending.size >= PENDING_MAX
      @records = cache_of(:records) unless @records.empty? || @unread
      post_creation(Sketchup::Face, [:post_built_face, definition, corners]).tap { @unread = true }
    end

    # Posts an empty group at the top level, which changes nothing that has been read.
    # @return [Sketchup::Group]
    def post_group
      post_creation(Sketchup::Group, [:post_group])
    end

    # Posts the first face of the {#solitary} group. Nor does that change anything that has been read.
    # @param corners [Array<Array<Float>>]
    # @return [Sketchup::Face]
    def post_first_face(corners)
      packed = corners.inject([], :concat).pack('E*')
      @solitary = post_creation(Sketchup::Face, [:post_first_face, @solitary.__send__(:live_id), packed])
    end

    # Posts a command on {#solitary}, and lets the model start on it. It is then there even if Ruby is killed.
    # @param command [Array]
    # @return [nil]
    def post_solitary(*command)
      forget_answers
      @link.post(command)
      @link.flush
      nil
    end

    # @param id [Integer]
    # @return [Integer] the same, or the id that a pending entity was given
    def settled(id)
      return id unless id.negative?

      settle unless @pending.empty?
      @assigned.fetch(-1 - id)
    end

    # Waits until the model has carried out everything posted.
    # @return [void]
    def settle
      unchanged = solitary
      call(:settle)
      @solitary = unchanged
    end

    # @param owner [Sketchup::Entity, Sketchup::Model] of the entities that a builder adds to
    # @return [void]
    def begin_building(owner)
      restart_pending_ids
      # Whether no record of what the builder adds to can have been read.
      @unread = owner.equal?(@solitary)
    end

    # Makes one undo step of the block's edits, unless an operation is open anyway.
    # @param name [String]
    # @return [Object] what the block returns
    def step(name)
      return yield if @operation

      @link.post([:begin, @operation = name, false, false, true])
      begin
        yield
      ensure
        @operation = nil
        forget_selection
        post(:end_step)
      end
    end

    # Makes an edit that neither observers nor `modified?` notice, unless an operation is open.
    # @return [void]
    def unnoticed
      return yield if @operation

      modified = call(:modified)
      step('Edit') { yield.then { call(:commit_unnoticed, modified) } }
    end

    # @param action [String] what SketchUp does not survive in a corrupt model
    # @return [void]
    def require_sound(action)
      return unless call(:is_corrupt)

      raise Crash, "SketchUp would crash while #{action}: an operation that changed a definition and removed it has " \
                   'been undone. Empty the definition with entities.clear! instead, or remove it in its own operation'
    end

    # @param direction [Symbol] :undo, :redo or :abort
    # @return [nil]
    def travel(direction)
      @operation = nil
      @attributes = cache_of(:attributes)
      model.__send__(:following_context) { change(direction) }
      nil
    end

    # @param path [Array<Symbol>] to what is saved with the model but cannot be undone
    # @return [Object]
    def setting(*path)
      FieldValues.load(ask(:setting, path), self)
    end

    # @param path [Array<Symbol>]
    # @param value [Object]
    # @return [void]
    def set_setting(path, value)
      change(:set_setting, path, FieldValues.dump(value))
    end

    # Takes the model up again after somebody else has had it, and has ended the open operation.
    # @param edited [Boolean] whether they changed an entity, or at most the camera and the selection
    # @return [void]
    def resume(edited)
      @operation = nil
      forget_answers
      return unless edited

      [@records, @attributes].each(&:clear)
      change(:erased_among, @entities.to_a.map { |entity| entity.__send__(:live_id) }).each { |id| forget_erased(id) }
    end

    # @return [void]
    def announce_close
      @model.__send__(:announce_close) if @model && @observers.watching
    end

    # @return [Sketchup::Model, nil] the object that Windows uses again for the next model
    def close
      (@entities.to_a + @pending).each { |entity| entity.__send__(:mark_deleted) }
      @model if Sketchup.platform == :platform_win
    end

    private

    # The negative ids so far lapse, so that neither side keeps a list of millions.
    # @return [void]
    def restart_pending_ids
      settle until @pending.empty?
      @assigned.clear
      @link.post([:restart_pending_ids])
    end

    # The object goes by a negative id until the next reply.
    # @param type [Class]
    # @param command [Array]
    # @return [Sketchup::Entity]
    def post_creation(type, command)
      settle if @pending.size >= PENDING_MAX
      forget_answers
      @link.post(command)
      (@pending << type.__send__(:new, self, -1 - @assigned.size - @pending.size)).last
    end

    # @param command [Array, String]
    # @return [Object] the answer
    def exchange(command)
      @solitary = @unread = nil
      answer, error = @link.call(command) { |reply| absorb(reply) }
      @observers.deliver
      raise Object.const_get(error[0]), error[1] if error

      answer
    end

    # @param object [Sketchup::Model]
    # @return [void]
    def reuse(object)
      id = model.__send__(:live_id)
      object.instance_variables.each { |name| object.remove_instance_variable(name) }
      object.__send__(:initialize, self, id)
      @model = @entities[id] = object
    end

    # Clearing a Hash costs as much as it has ever held, so each is replaced.
    # @return [void]
    def forget_answers
      @misses = 0
      @solitary = nil
      @answers = {} unless @answers.empty?
      @bounds = cache_of(:bounds) unless @bounds.empty?
    end

    # @return [void]
    def forget_selection
      return if @answers.empty?

      @answers.delete(SELECTION)
      @answers.delete(SELECTED)
    end

    # The longer a script reads without editing, the more entities come along, in the direction that it is going.
    # @param facet [Symbol]
    # @return [Hash]
    def cache_of(facet)
      last = 0
      Hash.new do |cache, id|
        next cache[settled(id)] if id.negative?

        @misses += 1
        backward = id < last
        last = id
        cache.update(call(facet, id, [1 + (@misses * @misses / 4), READ_AHEAD_MAX].min, backward)).fetch(id)
      end
    end

    # @param reply [Array]
    # @return [void]
    def absorb(reply)
      _, _, created, stale, erased, fresh, events = reply
      assign_ids(created) if created
      stale&.each do |id|
        @records.delete(id)
        @attributes.delete(id)
      end
      @observers.collect(events) if events
      erased&.each { |id| forget_erased(id) }
      @records.update(fresh) if fresh
    end

    # @param ids [Array<Integer>]
    # @return [void]
    def assign_ids(ids)
      @pending.shift(ids.size).zip(ids) do |entity, id|
        entity.instance_variable_set(:@_id, id)
        @entities[id] ||= entity
      end
      @assigned.concat(ids)
    end

    # An undo brings the entity back but not this object: nor does SketchUp guarantee that.
    # @param id [Integer]
    # @return [void]
    def forget_erased(id)
      @records.delete(id)
      @attributes.delete(id)
      @entities.delete(id)&.then do |entity|
        @observers.keep_erased(id, entity)
        entity.__send__(:mark_deleted)
      end
    end
  end
end
