// Says whether each face's text fits.
#import "layout.typ": *
#show: typeset
#context [#metadata(json("data.json").faces.map(face => fitted(face).fits)) <fits>]
