"""Writes the MP3 and FLAC files of this folder. Run it here, with lame, flac and mpg123 installed."""
import math, os, subprocess, wave


def tones(rate, seconds, *channels):
    return [0.5 * math.sin(2 * math.pi * hertz * i / rate) for i in range(round(rate * seconds)) for hertz in channels]


def pcm(samples, bits):
    return b"".join(int(s * 2 ** (bits - 1)).to_bytes(bits // 8, "little", signed=True) for s in samples)


def mp3(name, rate, channels, samples, options):
    with wave.open("in.wav", "wb") as w:
        w.setparams((channels, 2, rate, 0, "NONE", ""))
        w.writeframes(pcm(samples, 16))
    subprocess.run(f"lame --quiet --resample {rate / 1000} {options} in.wav {name}", shell=True, check=True)
    os.remove("in.wav")


def flac(name, rate, channels, bits, samples, options=""):
    """Through pipes, so that the file has no length and no seek table."""
    command = f"flac -s --force-raw-format --endian=little --sign=signed --channels={channels} --bps={bits} --sample-rate={rate}"
    done = subprocess.run(f"{command} --no-padding --no-seektable {options} -c -", shell=True, check=True, input=pcm(samples, bits), capture_output=True)
    open(name, "wb").write(done.stdout)


mp3("stereo.mp3", 44100, 2, tones(44100, 0.2, 440, 880), "-V5")
mp3("padded.mp3", 22050, 1, tones(22050, 0.4, 440), "-b 32 -t -p")
mp3("low.mp3", 11025, 1, tones(11025, 0.4, 440), "-V5")
mp3("long.mp3", 12000, 1, tones(12000, 10.2, 440), "-V9")
mp3("8000.mp3", 8000, 1, tones(8000, 0.01, 440), "-b 8")
clicks = [gain * math.exp(-(i % 1500) / 60) * math.sin(i * i * 0.37) for i in range(3000) for gain in (0.6, 0.4)]
mp3("clicks.mp3", 44100, 2, clicks, "-m f --abr 48")
subprocess.run("mpg123 -q -s clicks.mp3 > clicks.pcm", shell=True, check=True)

flac("8.flac", 44100, 1, 8, tones(44100, 0.05, 440), "-b 576")
flac("24.flac", 24000, 2, 24, tones(24000, 0.05, 440, 880))
flac("32.flac", 44100, 2, 32, [s * 1.8 for s in tones(44100, 0.05, 440, -440)], "-8")
flac("surround.flac", 44100, 6, 16, tones(44100, 0.05, 0, 0, 440, 0, 0, 0))
flac("long.flac", 1000, 1, 8, tones(1000, 10.2, 50), "-8")
