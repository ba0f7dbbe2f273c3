# frozen_string_literal: true

module SketchrigHost
  # The `mislabelled_env` fault. On Windows, up to SketchUp 2023, the environment's strings hold UTF-8 under the
  # label of another encoding (observed by others).
  module MislabelledEnv
    class << self
      # @return [void]
      def install
        return if @installed

        @installed = true
        intercept(ENV, :[], :fetch, :values_at)
        intercept(Dir, :home)
      end

      # @param value [Object]
      # @return [Object]
      def mislabel(value)
        return value.map { |item| mislabel(item) } if value.is_a?(Array)

        value.is_a?(String) ? value.dup.force_encoding(Encoding::Windows_1252) : value
      end

      private

      def intercept(target, *names)
        target.singleton_class.prepend(Module.new do
          names.each do |name|
            define_method(name) do |*arguments, &block|
              value = super(*arguments, &block)
              SketchrigHost.fault('mislabelled_env') ? MislabelledEnv.mislabel(value) : value
            end
          end
        end)
      end
    end
  end
end
