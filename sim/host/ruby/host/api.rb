# frozen_string_literal: true

module SketchrigHost
  # Holds the facade to the official list of names in api.txt. What SketchUp has and the facade
  # lacks raises NotSimulated; what the chosen version does not have yet is taken away.
  module Api
    # One class or module: `Name < Parent`, then its members. A member is `method`, `.singleton` or
    # `::CONSTANT`, followed by `@22.0` if it came with a version that can be chosen.
    Entry = Struct.new(:name, :parent, :listing, :absent)

    # Tells a constant that only SketchUp has from one that nobody has.
    module MissingConstant
      # @param name [Symbol]
      # @return [void]
      def const_missing(name)
        owner = (ancestors | [Object]).find { |scope| Api.constant?(scope.name, name) }
        owner ? SketchrigHost.unsupported!("#{owner}::#{name}".delete_prefix('Object::')) : super
      end
    end
    Module.prepend(MissingConstant)

    @entries = File.readlines(File.join(FACADE, 'api.txt'), chomp: true).grep(/\A[A-Z]/).map do |line|
      heading, listing = line.split(' =', 2)
      name, parent = heading.split(' < ')
      Entry.new(name, parent, listing)
    end
    @gaps = Hash.new { |gaps, name| gaps[name] = [] }

    class << self
      # Completes every class that is wholly loaded by now; one that autoloads later gets its turn then.
      # @return [void]
      def complete
        @waiting ||= @entries.group_by { |entry| late_file(entry.name) }
        ready = @waiting.keys.select { |file| file.nil? || $LOADED_FEATURES.include?(file) }
        ready.flat_map { |file| @waiting.delete(file) }.each { |entry| complete_entry(entry) }
      end

      # @param owner [String, nil]
      # @param name [Symbol]
      # @return [Boolean] whether SketchUp has this constant
      def constant?(owner, name)
        @entries.any? { |entry| entry.name == owner && entry.listing.split.include?("::#{name}") }
      end

      # @return [Array<Array(String, Integer, Array<String>)>] each class, its methods, and those missing
      def coverage
        @entries.each { |entry| Object.const_get(entry.name) }
        complete
        rows = @entries.map do |entry|
          [entry.name, entry.listing.split.grep_v(/\A::/).size, @gaps[entry.name]]
        end
        rows.reject { |_, total| total.zero? }.sort
      end

      private

      # @param name [String]
      # @return [String, nil] the file that will define the class, if it is loaded late
      def late_file(name)
        name.split('::').inject(Object) do |scope, part|
          return "#{scope.autoload?(part).delete_suffix('.rb')}.rb" if scope.autoload?(part)
          return nil unless scope.const_defined?(part, false)

          scope.const_get(part, false)
        end
        nil
      end

      # @param since [String, nil]
      # @return [Boolean]
      def available?(since)
        since.nil? || SketchrigHost.since?(*since.split('.').map(&:to_i))
      end

      # @param entry [Entry]
      # @return [void]
      def complete_entry(entry)
        outer, _, name = entry.name.rpartition('::')
        scope = outer.empty? ? Object : Object.const_get(outer)
        entry.absent = !scope.const_defined?(name, false)
        scope.const_set(name, stand_in(entry)) if entry.absent
        owner = scope.const_get(name, false)
        entry.listing.split.each { |member| complete_member(owner, entry, member) unless member.start_with?('::') }
      end

      # @param entry [Entry]
      # @return [Module]
      def stand_in(entry)
        return Module.new unless entry.parent

        Class.new(Object.const_get(entry.parent)) do
          define_singleton_method(:new) { |*| SketchrigHost.unsupported!(entry.name) }
        end
      end

      # @param owner [Module]
      # @param entry [Entry]
      # @param member [String]
      # @return [void]
      def complete_member(owner, entry, member)
        member, since = member.split('@') if member.include?('@')
        target = member.start_with?('.') ? owner.singleton_class : owner
        name = member.delete_prefix('.')
        present = target.method_defined?(name)
        return present && target.undef_method(name) unless available?(since)
        return if present && !entry.absent

        @gaps[entry.name] << member
        label = "#{entry.name}#{'#' if target == owner}#{member}"
        target.define_method(name) { |*| SketchrigHost.unsupported!(label) }
      end
    end
  end
end
