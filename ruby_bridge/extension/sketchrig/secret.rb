# frozen_string_literal: true

module Sketchrig
  # The per-user secret file, and proofs that a client can read it. OpenSSL is avoided, because its
  # first use can freeze SketchUp on Windows.
  module Secret
    BLOCK_BYTES = 64

    class << self
      # @return [String]
      def path
        Environment['SKETCHRIG_SECRET_FILE'] || File.join(Environment.home, '.sketchrig', 'secret')
      end

      # Creates the file, for its owner only, unless it is there.
      # @return [void]
      def create
        FileUtils.mkdir_p(File.dirname(path))
        File.open(path, File::WRONLY | File::CREAT | File::EXCL, 0o600) { |file| file.write(random_hex(32)) }
      rescue Errno::EEXIST
        nil
      end

      # The file is read each time, so that replacing it takes effect at once.
      # @return [Boolean]
      def proves?(nonce, proof)
        secret = File.binread(path).strip
        # Comparing digests gives away nothing about how much of the proof was right.
        !secret.empty? && Digest::SHA256.digest(hmac(secret, nonce)) == Digest::SHA256.digest(proof.b.downcase)
      rescue SystemCallError => e
        Log.error { "cannot read the secret: #{e.message}" }
        false
      end

      # HMAC-SHA256, as RFC 2104 defines it.
      # @return [String] in hex
      def hmac(key, message)
        block = (key.bytesize > BLOCK_BYTES ? Digest::SHA256.digest(key) : key.b).ljust(BLOCK_BYTES, "\0").bytes
        inner, outer = [0x36, 0x5c].map { |pad| block.map { |byte| byte ^ pad }.pack('C*') }
        Digest::SHA256.hexdigest(outer + Digest::SHA256.digest(inner + message.b))
      end

      # @return [String] unpredictable, with two digits for each byte
      def random_hex(bytes)
        Random.urandom(bytes).unpack1('H*')
      end
    end
  end
end
