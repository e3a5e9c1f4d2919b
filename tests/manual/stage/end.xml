<scene version="1" width="320" height="240">
  <var name="score"/>
</scene>
